const layers = [
  ['cli', 'apps'],
  ['l10n', 'conformance', 'client', 'embed', 'server'],
  ['fairness'],
  ['protocol'],
  ['config', 'odds'],
  ['locale'],
  ['validation'],
  ['engine'],
];

const importsPointDown = layers.flatMap((layer, depth) =>
  layer.map((folder) => ({
    name: `${folder}-imports-point-down`,
    // A package's entry point gathers what it publishes from any layer.
    from: { path: `^src/${folder}/`, pathNot: '^src/protocol/index\\.ts' },
    to: { path: '^src/', pathNot: `^src/(${[folder, ...layers.slice(depth + 1).flat()].join('|')})/` },
  })),
);

const forbidden = [
  ...importsPointDown,
  { name: 'no-cycles', from: {}, to: { circular: true } },
  { name: 'engine-stands-alone', from: { path: '^src/engine/' }, to: { pathNot: '^src/engine/' } },
  { name: 'l10n-runs-in-a-browser', from: { path: '^src/l10n/' }, to: { dependencyTypes: ['core'] } },
  {
    name: 'only-the-scene-uses-pixi-and-gsap',
    from: { pathNot: '^src/client/scene/' },
    to: { path: 'node_modules/(pixi\\.js|gsap)/' },
  },
  {
    name: 'the-game-knows-no-view',
    from: { path: '^src/client/game/' },
    to: {
      path: '^src/client/(scene|ui|audio|layout|boot|host)/|node_modules/preact/',
      pathNot: 'audio/sounds\\.ts|boot/(fatal-error|storage)\\.ts',
    },
  },
  {
    name: 'only-a-mode-picks-an-adapter',
    from: { path: '^src/client/', pathNot: '^src/client/(boot/(fun|real)-mode\\.ts|adapters/)' },
    to: { path: '^src/client/adapters/', pathNot: '^src/client/adapters/adapter\\.ts' },
  },
  {
    name: 'only-an-adapter-deals',
    from: { path: '^src/client/', pathNot: '^src/client/(adapters/|fairness/checker\\.ts)' },
    to: { path: '^src/engine/(shoe|dealing|record|index)\\.ts' },
  },
];

export default {
  forbidden: forbidden.map((rule) => ({ severity: 'error', ...rule })),
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'default'] },
  },
};

const layers = [
  ['cli', 'apps'],
  ['lab'],
  ['l10n', 'conformance', 'client', 'embed', 'server'],
  ['fairness'],
  ['protocol'],
  ['config'],
  ['locale', 'odds'],
  ['validation'],
  ['engine'],
];

// A name is a folder or a file. The wallets' interface is near the bottom, and the routes that Hub88 calls near the top.
const serverLayers = [
  ['index'],
  ['serve'],
  ['start'],
  ['console', 'public-routes', 'reload'],
  ['operators', 'server-audit'],
  ['loaded-config'],
  ['wallets/hub88', 'wallets/http', 'wallets/timeout'],
  ['wallets/signed-calls'],
  ['http'],
  ['site', 'backoffice'],
  ['demo'],
  ['launch', 'play', 'stored-config', 'wallets/demo-ledger'],
  ['money'],
  ['context'],
  ['config', 'store'],
  ['wallets/wallet', 'operator-error', 'operator-config', 'integrity', 'console/api'],
];

function importsPointDown(root, ranks) {
  const anyOf = (names) => `^${root}(${names.join('|')})[/.]`;
  return ranks.flatMap((rank, depth) =>
    rank.map((name) => ({
      name: `${name}-imports-point-down`,
      // A package's entry point gathers what it publishes from any layer.
      from: { path: anyOf([name]), pathNot: '^src/protocol/index\\.ts' },
      to: { path: `^${root}`, pathNot: anyOf([name, ...ranks.slice(depth + 1).flat()]) },
    })),
  );
}

const forbidden = [
  ...importsPointDown('src/', layers),
  ...importsPointDown('src/server/', serverLayers),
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
      pathNot: 'audio/sounds\\.ts|boot/(fatal-error|storage|retryable-import)\\.ts',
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

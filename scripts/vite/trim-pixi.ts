import { readFileSync } from 'node:fs';
import type { Plugin } from 'vite';

/** The lists below were made by reading this version. Read them against the new one before you change it. */
const PIXI_VERSION = '8.23.0';
const LIB = 'node_modules/pixi.js/lib';
const RENDERERS = 'rendering/renderers';

/** For each of Pixi's files, names that it imports or functions and methods that it defines. */
type Names = Readonly<Record<string, string>>;

/** What a scene of plain sprites never runs. Each throws if it is called, and is ignored as an extension. */
const NEVER_RUN: Names = {
  // Colours that are not numbers
  'color/Color': 'colord namesPlugin',

  // Masks, meshes, graphics, particles and uniform buffers
  [`${RENDERERS}/shared/system/SharedSystems`]: `AlphaMaskPipe StencilMaskPipe CustomRenderPipe ExtractSystem
    GenerateTextureSystem HelloSystem RendererInitHook RenderableGCSystem SchedulerSystem TextureGCSystem`,
  [`${RENDERERS}/gl/WebGLRenderer`]: `GlGraphicsAdaptor GlMeshAdaptor GlBackBufferSystem GlColorMaskSystem
    GlEncoderSystem GlStencilSystem GlUboSystem`,
  [`${RENDERERS}/canvas/CanvasRenderer`]:
    'AlphaMaskPipe CanvasStencilMaskPipe CanvasGraphicsAdaptor CustomRenderPipe',
  [`${RENDERERS}/shared/blendModes/BlendModePipe`]:
    '_beginAdvancedBlendMode _endAdvancedBlendMode _ensureFilterEffect',
  'unsafe-eval/init': `GlUboSystem GpuUboSystem UboSystem ParticleBuffer generateParticleUpdatePolyfill
    generateUboSyncPolyfillSTD40 generateUboSyncPolyfillWGSL`,

  // WebGPU, and the code that `pixi.js/unsafe-eval` replaces
  [`${RENDERERS}/shared/shader/Shader`]: 'GpuProgram ShaderOverrides',
  [`${RENDERERS}/gl/shader/GlShaderSystem`]: 'generateShaderSyncCode bindUniformBlock',
  [`${RENDERERS}/gl/shader/GlUniformGroupSystem`]: 'generateUniformsSync',

  // Drawing to anything but the screen, and textures from anything but a canvas
  'scene/container/RenderGroup': 'TexturePool',
  'scene/container/RenderGroupSystem': 'TexturePool',
  'scene/container/RenderGroupPipe': '_addRenderableCacheAsTexture _executeCacheAsTexture',
  [`${RENDERERS}/shared/view/ViewSystem`]: 'destroy',
  [`${RENDERERS}/shared/renderTarget/RenderTargetSystem`]:
    'copyToTexture copyDepthTexture ensureDepthStencil getBindState destroy',
  [`${RENDERERS}/gl/renderTarget/GlRenderTargetAdaptor`]: `copyToTexture copyDepthTexture finishRenderPass
    _setDrawBuffers _getDrawBuffers _clearEachAttachment _initColor _initDepth _initStencil _resizeColor
    _resizeStencil _attachMsaaDepthStencil _attachDepthStencilTexture _getDepthStencilAttachmentPoint`,
  [`${RENDERERS}/gl/texture/GlTextureSystem`]: `glUploadVideoResource glUploadCompressedTextureResource
    _initEmptyTexture3D _initEmptyTextureCube getMsaaRenderBuffer generateCanvas getPixels`,

  // The scene frees its own textures, and never asks where a sprite is
  [`${RENDERERS}/shared/GCSystem`]: 'run runOnHash runOnResource updateRenderableGCTick _createHashClone',
  'scene/container/container-mixins/getFastGlobalBoundsMixin':
    'getFastGlobalBounds _getGlobalBoundsRecursive',
  'scene/container/container-mixins/getGlobalMixin': 'getGlobalAlpha getGlobalTransform getGlobalTint',
};

/** What Pixi does run, for the sake of the above. Each does nothing. */
const NOT_NEEDED: Names = {
  'color/Color': 'extend',
  'utils/logging/deprecation': 'deprecation',
  'rendering/batcher/shared/DefaultShader':
    'compileHighShaderGpuProgram colorBit generateTextureBatchBit roundPixelsBit',
  [`${RENDERERS}/shared/system/AbstractRenderer`]: '_unsafeEvalCheck',
  [`${RENDERERS}/shared/view/ViewSystem`]: '_updateScreenSize',
  [`${RENDERERS}/gl/texture/GlTextureSystem`]: 'createGlUploadCubeTextureResource',
};

const STAND_INS_ID = '\0trimmed-pixi';
const STAND_INS = `
  export function neverRun() { throw new Error('This part of PixiJS was left out by scripts/vite/trim-pixi.ts'); }
  neverRun.extension = { type: [] };
  export function notNeeded() {}`;

/**
 * Leaves out the third of Pixi that the table has no use for. Its renderers register every feature that they
 * have, so tree shaking cannot. `npm run dev` has the whole of it.
 */
export function trimPixi(): Plugin {
  const trimmed = new Map<string, string>();
  return {
    name: 'trim-pixi',
    apply: 'build',
    buildStart() {
      const { version } = JSON.parse(readFileSync(`${LIB}/../package.json`, 'utf8')) as { version: string };
      if (version !== PIXI_VERSION)
        this.error(`scripts/vite/trim-pixi.ts was written for PixiJS ${PIXI_VERSION}, not ${version}.`);
      for (const file of Object.keys({ ...NEVER_RUN, ...NOT_NEEDED })) {
        let code = readFileSync(`${LIB}/${file}.mjs`, 'utf8');
        for (const [standIn, lists] of Object.entries({ neverRun: NEVER_RUN, notNeeded: NOT_NEEDED })) {
          for (const name of lists[file]?.split(/\s+/) ?? []) {
            code = withStandIn(code, name, standIn) ?? this.error(`Pixi's ${file}.mjs has no ${name}.`);
          }
        }
        trimmed.set(file, `${code}\nimport { neverRun, notNeeded } from '${STAND_INS_ID}';`);
      }
    },
    resolveId: { filter: { id: /trimmed-pixi$/ }, handler: () => STAND_INS_ID },
    load: {
      filter: { id: [/trimmed-pixi$/, /pixi\.js\/lib\//] },
      handler(id) {
        if (id === STAND_INS_ID) return STAND_INS;
        const file = /.*\/lib\/(.+)\.mjs$/.exec(id)?.[1] ?? '';
        // Importing it would register assets, events, video, masks and `Texture.from`.
        if (file === 'index') return { code: readFileSync(id, 'utf8'), moduleSideEffects: false };
        return trimmed.get(file);
      },
    },
  };
}

/** Pixi's files are printed by a tool, so an import is one line and a function ends at its own indent. */
function withStandIn(code: string, name: string, standIn: string): string | undefined {
  const imported = new RegExp(`^(import (?:\\{.*)?)\\b${name}\\b,?(.* from .*)$`, 'm');
  if (imported.test(code)) {
    const withoutName = code.replace(imported, (_, before: string, after: string) =>
      before.includes('{') ? before + after : '',
    );
    return `${withoutName}\nimport { ${standIn} as ${name} } from '${STAND_INS_ID}';`;
  }
  const defined = new RegExp(`^(( *)(?:const )?${name}(?: = )?\\(.*\\) (?:=> )?\\{)\\n[^]*?^\\2\\}`, 'm');
  return defined.test(code) ? code.replace(defined, `$1 ${standIn}(); }`) : undefined;
}

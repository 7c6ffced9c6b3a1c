// A file of its own, so that the analyser is fetched only when the first hint is asked for.
// Inline, because a sandboxed frame may not load a worker by its address.
export { default as AdviceWorker } from './advice.worker.ts?worker&inline';

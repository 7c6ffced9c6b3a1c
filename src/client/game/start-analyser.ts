// A file of its own, so that the analyser is fetched only when it is first needed.
// Inline, because a sandboxed frame may not load a worker by its address.
export { default as AnalyserWorker } from './analyser.worker.ts?worker&inline';

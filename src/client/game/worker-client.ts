export type WorkerClient<Question, Answer> = (question: Question) => Promise<Answer>;

/** Talks to a worker that answers each message with one message, in order. */
export function workerClient<Question, Answer>(worker: Worker): WorkerClient<Question, Answer> {
  const waiting: { resolve: (answer: Answer) => void; reject: (error: Error) => void }[] = [];
  let failure: Error | undefined;
  worker.addEventListener('message', ({ data }: MessageEvent<Answer>) => waiting.shift()?.resolve(data));
  worker.addEventListener('error', ({ message }) => {
    failure = new Error(message || 'The worker did not start');
    for (const { reject } of waiting.splice(0)) reject(failure);
  });
  return (question) =>
    new Promise((resolve, reject) => {
      if (failure) throw failure;
      waiting.push({ resolve, reject });
      worker.postMessage(question);
    });
}

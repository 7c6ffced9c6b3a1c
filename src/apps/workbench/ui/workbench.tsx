import { render, type VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { loadConfig } from '../../../client/boot/downloads.ts';
import { Languages } from '../../../client/i18n/languages.ts';
import { FilePicker, useFileDrop } from './file-picker.tsx';
import { FRAME_ADDRESS, GameFrame, measureAllStates, useGameFrame, type FitReports } from './game-frame.tsx';
import { Findings, FitIssues, StateList, TextList } from './panels.tsx';
import { parseChoices, parseSize, Toolbar, type Choices } from './toolbar.tsx';
import { GAME_FOLDER, readFile, loadTranslation, previewImport, type DroppedFile } from './translation.ts';
import './workbench.css';

loadConfig(GAME_FOLDER).then(
  ({ languages = [] }) => render(<Workbench languages={new Languages(languages).known} />, document.body),
  (error: unknown) => render(<p role="alert">The workbench cannot open. {String(error)}</p>, document.body),
);

function Workbench({ languages }: { readonly languages: readonly string[] }): VNode {
  const [choices, setChoices] = useState(() => parseChoices(location.search));
  const [file, setFile] = useState<DroppedFile | null>(null);
  const [outlined, setOutlined] = useState(true);
  const { lang, size, state } = choices;
  useLayoutEffect(() => history.replaceState(null, '', `?${new URLSearchParams(choices)}`), [choices]);
  function choose(change: Partial<Choices>): void {
    if (change.lang) setFile(null);
    setChoices((old) => ({ ...old, ...change }));
  }

  async function loadFile(dropped: File): Promise<void> {
    const read = await readFile(dropped, languages, lang);
    // A file that is dropped again after an edit keeps its options.
    setFile(file?.name === read.name ? { ...file, bytes: read.bytes } : read);
  }

  const translation = useAsync(() => (file ? previewImport(file) : loadTranslation(lang)), [file, lang]);
  const dimensions = parseSize(size);
  const request = translation.value && {
    language: translation.value.language,
    texts: translation.value.texts,
    ...dimensions,
  };
  const [frame, renderState] = useGameFrame();
  const shown = useAsync(
    renderState &&
      request &&
      (() => renderState({ ...request, stateId: state, show: outlined ? 'outlined' : 'plain' })),
    [renderState, translation.value, size, state, outlined],
  );
  const [hiddenFrame, renderHidden] = useGameFrame();
  const measured = useAsync<FitReports>(
    renderHidden &&
      request &&
      ((isCurrent, onProgress) => measureAllStates(renderHidden, request, isCurrent, onProgress)),
    [renderHidden, translation.value, size],
  );
  const onFile = (dropped: File): void => void loadFile(dropped);
  const dragging = useFileDrop([window, renderState && frame.current?.contentWindow], onFile);
  const failure = translation.failure ?? shown.failure ?? measured.failure;
  const onState = (id: string): void => choose({ state: id });

  return (
    <div class="workbench" data-dragging={dragging || undefined}>
      <Toolbar
        languages={languages}
        choices={choices}
        fileName={file?.name}
        onChoose={choose}
        outlined={outlined}
        onOutlined={setOutlined}
      />
      <StateList
        chosen={state}
        reports={translation.failure ? undefined : measured.value}
        done={translation.done && (measured.done || translation.failure !== undefined)}
        onChoose={onState}
      />
      <GameFrame
        frame={frame}
        busy={!translation.done || !shown.done}
        stale={translation.failure !== undefined}
        {...dimensions}
      />
      <aside aria-label="Checks" tabIndex={0}>
        <FilePicker
          file={file}
          changed={translation.failure ? undefined : translation.value?.changed}
          onFile={onFile}
          onChange={setFile}
        />
        {failure && (
          <p class="failure" role="alert">
            {file && translation.failure ? `${file.name}: ${failure}` : failure}
          </p>
        )}
        {translation.value && !translation.failure && shown.value && (
          <>
            <FitIssues currentReport={shown.value} reports={measured.value} state={state} onState={onState} />
            <Findings findings={translation.value.findings} reports={measured.value} onState={onState} />
            <TextList {...translation.value} keys={shown.value.keys} />
          </>
        )}
      </aside>
      <iframe
        class="hidden-frame"
        ref={hiddenFrame}
        src={FRAME_ADDRESS}
        title="Measuring"
        inert
        {...dimensions}
      />
    </div>
  );
}

interface AsyncResult<Value> {
  /** The last that was had, which stays while the next is on its way and if it fails. */
  readonly value: Value | undefined;
  readonly failure: string | undefined;
  /** Whether the task for the present inputs has ended. */
  readonly done: boolean;
}

type Task<Value> = (isCurrent: () => boolean, onProgress: (value: Value) => void) => Promise<Value>;

/** Runs a task again whenever an input changes, and drops the results of older runs. */
function useAsync<Value>(task: Task<Value> | undefined, inputs: readonly unknown[]): AsyncResult<Value> {
  const [last, setLast] = useState<{ value?: Value; failure?: string; forInputs?: readonly unknown[] }>({});
  useLayoutEffect(() => {
    let isCurrent = true;
    task?.(
      () => isCurrent,
      (value) => isCurrent && setLast({ value }),
    ).then(
      (value) => isCurrent && setLast({ value, forInputs: inputs }),
      (error: unknown) => {
        const failure = error instanceof Error ? error.message : String(error);
        if (isCurrent) setLast(({ value }) => ({ value, failure, forInputs: inputs }));
      },
    );
    return () => (isCurrent = false);
  }, inputs);
  const done = last.forInputs?.every((input, index) => input === inputs[index]) ?? false;
  return { value: last.value, failure: done ? last.failure : undefined, done };
}

import { render, type VNode } from 'preact';
import { useLayoutEffect, useMemo, useReducer, useState } from 'preact/hooks';
import { loadConfig } from '../../../client/boot/downloads.ts';
import { messageOf } from '../../../client/boot/fatal-error.ts';
import { Languages } from '../../../client/i18n/languages.ts';
import type { Config } from '../../../config/page.ts';
import { defaultCurrency, siteCurrencies } from '../currencies.ts';
import { Changes, useFileDrop, type Refusal } from './changes.tsx';
import { Drafts } from './drafts.ts';
import { judgeFile, readFile, storedFile, storeFile, type DroppedFile } from './files.ts';
import { FitCheck, type Measurement, type Place } from './fit-check.ts';
import { SidePanel, type Tab } from './side-panel.tsx';
import { MeasuringFrames, Stage, useFrames } from './stage.tsx';
import { StateList } from './state-list.tsx';
import { Header, parseChoices, parseSize, ViewBar, type Choices } from './toolbar.tsx';
import { GAME_FOLDER, loadLanguage, workspaceOf, type Row } from './translation.ts';
import { useAsync } from './hooks.ts';
import './workbench.css';

/** After a keystroke, so that the next one does not wait for the table or the measuring. */
const TYPING_DELAYS_MS = { show: 120, measure: 500 };

const NO_ROWS = new Map<string, Row>();
const NO_MEASUREMENTS: readonly Measurement[] = [];

loadConfig(GAME_FOLDER).then(
  (config) => render(<Workbench config={config} />, document.body),
  (error: unknown) => render(<p role="alert">The workbench cannot open. {String(error)}</p>, document.body),
);

function Workbench({ config }: { readonly config: Config }): VNode {
  const languages = useMemo(() => new Languages(config.languages ?? []).known, []);
  const ownCurrencies = useMemo(() => siteCurrencies(config), []);
  const siteCodes = [...ownCurrencies.keys()].sort();
  const [choices, setChoices] = useState(() => parseChoices(location.search, siteCodes));
  const { lang, size, state, game: title } = choices;
  useLayoutEffect(() => history.replaceState(null, '', `?${new URLSearchParams(choices)}`), [choices]);
  const [marked, setMarked] = useState(true);
  const [tab, setTab] = useState<Tab>('texts');
  const [picked, setPicked] = useState<readonly string[]>([]);
  function choose(change: Partial<Choices>): void {
    // The editor would open again in the new language, and take the focus from the list of languages.
    if (change.lang) setPicked([]);
    setChoices((old) => ({ ...old, ...change }));
  }
  function pick(keys: readonly string[], place?: Place): void {
    setPicked(keys);
    if (place) choose({ state: place.state, game: place.title });
  }

  const drafts = useDrafts(lang);
  const draft = drafts.of(lang);
  const site = useAsync(() => loadLanguage(lang), [lang]);
  // Until a language has arrived, the last one must not take its edits.
  const loaded = site.value?.state.language === lang ? site.value : undefined;
  const workspace = useMemo(() => loaded && workspaceOf(loaded, draft), [loaded, draft]);
  const file = useDroppedFile(drafts, (language) => {
    if (language) choose({ lang: language });
    setPicked([]);
    setTab('changes');
  });
  const onFile = (dropped: File): void =>
    file.open(readFile(dropped, [...languages, ...drafts.languages], lang, file.last));

  const dimensions = parseSize(size);
  const currency = useMemo(
    () => ownCurrencies.get(choices.currency) ?? defaultCurrency(choices.currency),
    [choices.currency],
  );
  const request = useMemo(
    () => workspace && { translation: workspace.translation, title, currency, ...dimensions },
    [workspace, title, currency, size],
  );
  const [frames, hiddenFrames] = [useFrames(), useFrames()];
  const delays = drafts.isTyping(lang) ? TYPING_DELAYS_MS : undefined;
  const show = frames.render;
  const shown = useAsync<Measurement>(
    show &&
      request &&
      (async () => ({ state, title, ...(await show({ ...request, stateId: state, paint: true })) })),
    [show, request, state],
    delays?.show,
  );
  const fitCheck = useMemo(() => new FitCheck(), []);
  const measure = choices.measure === 'on' ? hiddenFrames.render : undefined;
  const measured = useAsync<readonly Measurement[]>(
    measure &&
      request &&
      shown.value &&
      ((isCurrent, onProgress) => fitCheck.run(measure, request, isCurrent, onProgress)),
    // The table comes first.
    [measure, request, shown.value !== undefined],
    delays?.measure,
  );
  const dragging = useFileDrop([window, ...Object.values(frames.open).map((open) => open.window)], onFile);
  const unsaved = drafts.isSaved
    ? undefined
    : 'This browser is not storing your work. Download it before you leave.';
  const failure = site.failure ?? shown.failure ?? measured.failure ?? unsaved;
  const measurements = (measure && workspace && measured.value) ?? NO_MEASUREMENTS;
  const rows = workspace?.rows ?? NO_ROWS;

  return (
    <div class="workbench" data-dragging={dragging || undefined}>
      <Header
        languages={languages}
        lang={lang}
        workspace={workspace}
        drafts={drafts}
        onChoose={choose}
        onFile={onFile}
      />
      <StateList
        choices={choices}
        measured={{
          ...measured,
          value: measurements,
          ...(site.failure !== undefined && { done: true, failure: site.failure }),
        }}
        rows={rows}
        onChoose={choose}
      />
      <main
        aria-busy={site.failure === undefined && !shown.done}
        data-stale={site.failure !== undefined || undefined}
      >
        <ViewBar
          choices={choices}
          siteCodes={siteCodes}
          marked={marked}
          onChoose={choose}
          onMarked={setMarked}
        />
        {failure && (
          <p class="failure" role="alert">
            {failure}
          </p>
        )}
        <Stage
          frames={frames}
          state={state}
          rendered={shown.value}
          marked={marked}
          rows={rows}
          selected={picked[0]}
          onPick={pick}
          {...dimensions}
        />
      </main>
      <aside aria-label="Translation" aria-busy={file.isBusy}>
        {workspace && (
          <SidePanel
            workspace={workspace}
            drafts={drafts}
            current={shown.value}
            measurements={measurements}
            isMeasured={measured.done}
            tab={tab}
            picked={picked}
            onTab={setTab}
            onPick={pick}
            changes={(onSelect) => (
              <Changes
                workspace={workspace}
                draft={draft}
                dropped={file.last}
                refusal={file.refusal}
                onFile={onFile}
                onRetry={file.retry}
                onDraft={(change) => drafts.change(lang, change)}
                onSelect={onSelect}
              />
            )}
          />
        )}
      </aside>
      <MeasuringFrames frames={hiddenFrames} {...dimensions} />
    </div>
  );
}

/** With the keys for undo and redo. */
function useDrafts(language: string): Drafts {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const drafts = useMemo(() => new Drafts(() => redraw(undefined)), []);
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || !['z', 'y'].includes(key)) return;
      if (event.target instanceof HTMLInputElement && ['text', 'search'].includes(event.target.type)) return;
      event.preventDefault();
      drafts.step(key === 'y' || event.shiftKey ? 'redo' : 'undo', language);
    }
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [language]);
  return drafts;
}

interface LastFile {
  readonly last: DroppedFile | undefined;
  readonly refusal: Refusal | undefined;
  readonly isBusy: boolean;
  readonly open: (file: Promise<DroppedFile>) => void;
  readonly retry: (file: DroppedFile | undefined) => void;
}

/** A file changes its language's draft only once it has passed. `onJudged` is given that language. */
function useDroppedFile(drafts: Drafts, onJudged: (language?: string) => void): LastFile {
  const [{ last, refusal }, setOutcome] = useState<Partial<LastFile>>(() => ({ last: storedFile() }));
  const [isBusy, setBusy] = useState(false);

  async function judge(file: DroppedFile, misread?: string): Promise<void> {
    const verdict = await judgeFile(file).catch((error: unknown) => ({ unreadable: messageOf(error) }));
    const language = 'taken' in verdict ? verdict.language : undefined;
    const judged = { ...file, language: language ?? file.language, isTaken: 'taken' in verdict };
    if ('taken' in verdict) {
      if (misread && misread !== language) drafts.change(misread, { file: undefined });
      drafts.change(verdict.language, { file: verdict.taken });
    }
    storeFile(judged);
    setOutcome({ last: judged, refusal: 'taken' in verdict ? undefined : verdict });
    onJudged(language);
  }
  function whileBusy(work: Promise<void>): void {
    setBusy(true);
    void work.finally(() => setBusy(false));
  }
  useLayoutEffect(() => {
    if (last && !last.isTaken) whileBusy(judge(last));
  }, []);
  return {
    last,
    refusal,
    isBusy,
    open: (file) => whileBusy(file.then(judge)),
    retry(file) {
      if (file) whileBusy(judge(file, last?.isTaken ? last.language : undefined));
      else {
        storeFile(undefined);
        setOutcome({});
      }
    },
  };
}

import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { matchLanguage } from '../../../locale/language.ts';
import { MAX_BYTES } from '../../../l10n/files.ts';
import { isSameLanguage } from '../../../l10n/language.ts';
import { isPseudo } from '../pseudo.ts';
import { choicesIn, sidesOf, type Choices } from './choices.ts';
import { draftFrom, draftOf, languageOf, type Dropped } from './draft.ts';
import { FileCard } from './file-card.tsx';
import { Findings } from './findings.tsx';
import { Flags } from './flags.tsx';
import { Pickers } from './pickers.tsx';
import { Screen } from './screen.tsx';
import { StateList } from './state-list.tsx';
import { survey, type Survey } from './survey.ts';
import { TextList } from './text-list.tsx';
import { useDrop } from './use-drop.ts';
import { useOutcome } from './use-outcome.ts';
import { STAGE_ADDRESS, useStage } from './use-stage.ts';

export function Bench({ languages }: { readonly languages: readonly string[] }): VNode {
  const [choices, setChoices] = useState(() => choicesIn(location.search));
  const [file, setFile] = useState<Dropped | null>(null);
  const [outlined, setOutlined] = useState(true);
  const { lang, size, state } = choices;
  useLayoutEffect(() => history.replaceState(null, '', `?${new URLSearchParams(choices)}`), [choices]);
  function choose(change: Partial<Choices>): void {
    if (change.lang) setFile(null);
    setChoices((old) => ({ ...old, ...change }));
  }

  async function takeFile(given: File): Promise<void> {
    // One byte over the limit is enough for the reader to refuse it.
    const bytes = new Uint8Array(await given.slice(0, MAX_BYTES + 1).arrayBuffer());
    // A file that is dropped again after an edit keeps its options.
    if (file?.name === given.name) {
      setFile({ ...file, bytes });
      return;
    }
    const said = await languageOf(given.name, bytes, isPseudo(lang) ? 'en' : lang);
    const known = matchLanguage(said, languages);
    setFile({ name: given.name, bytes, language: known && isSameLanguage(known, said) ? known : said });
  }

  const draft = useOutcome(() => (file ? draftFrom(file) : draftOf(lang)), [file, lang]);
  const sides = sidesOf(size);
  const shot = draft.value && { language: draft.value.language, texts: draft.value.texts, ...sides };
  const [frame, take] = useStage();
  const shown = useOutcome(
    take && shot && (() => take({ ...shot, situation: state, show: outlined ? 'outlined' : 'plain' })),
    [take, draft.value, size, state, outlined],
  );
  const [unseenFrame, takeUnseen] = useStage();
  const surveyed = useOutcome<Survey>(
    takeUnseen && shot && ((wanted, soFar) => survey(takeUnseen, shot, wanted, soFar)),
    [takeUnseen, draft.value, size],
  );
  const dragging = useDrop([window, take && frame.current?.contentWindow], (given) => void takeFile(given));
  const failure = draft.failure ?? shown.failure ?? surveyed.failure;
  const onState = (id: string): void => choose({ state: id });

  return (
    <div class="bench" data-dragging={dragging || undefined}>
      <Pickers
        languages={languages}
        choices={choices}
        fileName={file?.name}
        onChoose={choose}
        outlined={outlined}
        onOutlined={setOutlined}
      />
      <StateList
        chosen={state}
        survey={draft.failure ? undefined : surveyed.value}
        done={draft.done && (surveyed.done || draft.failure !== undefined)}
        onChoose={onState}
      />
      <Screen
        frame={frame}
        busy={!draft.done || !shown.done}
        stale={draft.failure !== undefined}
        {...sides}
      />
      <aside aria-label="Checks" tabIndex={0}>
        <FileCard
          file={file}
          changed={draft.failure ? undefined : draft.value?.changed}
          onFile={(given) => void takeFile(given)}
          onChange={setFile}
        />
        {failure && (
          <p class="failure" role="alert">
            {file && draft.failure ? `${file.name}: ${failure}` : failure}
          </p>
        )}
        {draft.value && !draft.failure && shown.value && (
          <>
            <Flags here={shown.value} survey={surveyed.value} state={state} onState={onState} />
            <Findings findings={draft.value.findings} survey={surveyed.value} onState={onState} />
            <TextList draft={draft.value} keys={shown.value.keys} />
          </>
        )}
      </aside>
      <iframe class="unseen-stage" ref={unseenFrame} src={STAGE_ADDRESS} title="Measuring" inert {...sides} />
    </div>
  );
}

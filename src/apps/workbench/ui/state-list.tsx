import { CircleAlert, CircleCheck, CirclePause, LoaderCircle, Pause, Play, type IconNode } from 'lucide';
import type { VNode } from 'preact';
import { Icon } from '../../../client/ui/icon.tsx';
import { TITLE_NAMES } from '../../../config/titles.ts';
import { isFitError } from '../frame-api.ts';
import { PREVIEW_STATES, STATE_GROUPS } from '../states/catalogue.ts';
import type { Measurement } from './fit-check.ts';
import type { Choices } from './toolbar.tsx';
import type { Row } from './translation.ts';
import { useScrollTo, type AsyncResult } from './hooks.ts';

interface StateListProps {
  readonly choices: Choices;
  readonly measured: AsyncResult<readonly Measurement[]>;
  readonly rows: ReadonlyMap<string, Row>;
  readonly onChoose: (change: Partial<Choices>) => void;
}

/** Radio buttons, so that the arrow keys walk through the states. */
export function StateList({ choices, measured, rows, onChoose }: StateListProps): VNode {
  const { value: measurements = [] } = measured;
  const failed = new Set(
    measurements.filter(({ issues }) => issues.some(isFitError)).map(({ state }) => state),
  );
  const borrowing = new Set(
    measurements
      .filter(({ shown, spoken }) => [...shown, ...spoken].some((key) => rows.get(key)?.fallback))
      .map(({ state }) => state),
  );
  const list = useScrollTo<HTMLDivElement>('label:has(:checked)', [choices.state]);
  const isPaused = choices.measure === 'off';
  const toggle = isPaused ? 'Measure all states' : 'Pause measuring';
  return (
    <nav aria-label="States">
      <div class="measuring-bar">
        <Verdict {...measured} isPaused={isPaused} failed={failed.size} />
        <button
          type="button"
          class="tool"
          aria-label={toggle}
          title={toggle}
          onClick={() => onChoose({ measure: isPaused ? 'on' : 'off' })}
        >
          <Icon shape={isPaused ? Play : Pause} />
        </button>
      </div>
      <div class="scrolls" ref={list}>
        {Object.entries(STATE_GROUPS).map(([group, states]) => (
          <fieldset key={group}>
            <legend>{group}</legend>
            {states.map(({ id, title }) => (
              <label key={id}>
                <input
                  type="radio"
                  name="state"
                  value={id}
                  checked={id === choices.state}
                  onChange={() => onChoose({ state: id })}
                />
                <span>{title}</span>
                {borrowing.has(id) && <i class="dot fallback" role="img" aria-label="has fallbacks" />}
                {failed.has(id) && <i class="dot fault" role="img" aria-label="has text that does not fit" />}
              </label>
            ))}
          </fieldset>
        ))}
      </div>
    </nav>
  );
}

interface VerdictProps extends AsyncResult<unknown> {
  readonly isPaused: boolean;
  /** How many states have a fault. */
  readonly failed: number;
}

function Verdict({ done, failure, isPaused, failed }: VerdictProps): VNode {
  function verdict(): [tone: string, icon: IconNode, words: string] {
    if (isPaused) return ['muted', CirclePause, 'Not measuring'];
    if (!done) return ['muted', LoaderCircle, 'Measuring…'];
    if (failure !== undefined) return ['bad', CircleAlert, 'Not measured'];
    if (failed === 0) return ['good', CircleCheck, 'All text fits'];
    return ['bad', CircleAlert, `Faults in ${failed} ${failed === 1 ? 'state' : 'states'}`];
  }
  const [tone, icon, words] = verdict();
  return (
    <p class={`verdict ${tone}`} role="status" aria-busy={!done && !isPaused}>
      <Icon shape={icon} />
      <span>
        <b>{words}</b> <small>{`${PREVIEW_STATES.length} states, ${TITLE_NAMES.length} games`}</small>
      </span>
    </p>
  );
}

import { CircleAlert, CircleCheck, LoaderCircle } from 'lucide';
import type { VNode } from 'preact';
import { Icon } from '../../../client/ui/icon.tsx';
import { TITLE_NAMES } from '../../../config/titles.ts';
import { isFitError } from '../frame-api.ts';
import { PREVIEW_STATES, STATE_GROUPS } from '../states/catalogue.ts';
import type { Measurement } from './fit-check.ts';
import type { Row } from './translation.ts';
import type { AsyncResult } from './use-async.ts';

interface StateListProps {
  readonly chosen: string;
  readonly measured: AsyncResult<readonly Measurement[]>;
  readonly rows: ReadonlyMap<string, Row>;
  readonly onChoose: (id: string) => void;
}

/** Radio buttons, so that the arrow keys walk through the states. */
export function StateList({ chosen, measured, rows, onChoose }: StateListProps): VNode {
  const { value: measurements = [] } = measured;
  const failed = new Set(
    measurements.filter(({ issues }) => issues.some(isFitError)).map(({ state }) => state),
  );
  const borrowing = new Set(
    measurements
      .filter(({ shown, spoken }) => [...shown, ...spoken].some((key) => rows.get(key)?.fallback))
      .map(({ state }) => state),
  );
  return (
    <nav aria-label="States">
      <Verdict {...measured} failed={failed.size} />
      <div class="scrolls">
        {Object.entries(STATE_GROUPS).map(([group, states]) => (
          <fieldset key={group}>
            <legend>{group}</legend>
            {states.map(({ id, title }) => (
              <label key={id}>
                <input
                  type="radio"
                  name="state"
                  value={id}
                  checked={id === chosen}
                  onChange={() => onChoose(id)}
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

function Verdict({ done, failure, failed }: AsyncResult<unknown> & { readonly failed: number }): VNode {
  const scope = `${PREVIEW_STATES.length} states, ${TITLE_NAMES.length} games`;
  const [tone, icon, words] = !done
    ? (['muted', LoaderCircle, 'Measuring…'] as const)
    : failure !== undefined
      ? (['bad', CircleAlert, 'Not measured'] as const)
      : failed > 0
        ? (['bad', CircleAlert, `Text does not fit in ${failed}`] as const)
        : (['good', CircleCheck, 'All text fits'] as const);
  return (
    <p class={`verdict ${tone}`} role="status" aria-busy={!done}>
      <Icon shape={icon} />
      <span>
        <b>{words}</b> <small>{failed > 0 && done ? `of ${scope}` : scope}</small>
      </span>
    </p>
  );
}

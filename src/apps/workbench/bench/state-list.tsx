import type { VNode } from 'preact';
import { isFault } from '../shot.ts';
import { GROUPS, SITUATIONS } from '../situations/index.ts';
import type { Survey } from './survey.ts';

interface StateListProps {
  readonly chosen: string;
  readonly survey: Survey | undefined;
  readonly done: boolean;
  readonly onChoose: (id: string) => void;
}

/** Radio buttons, so that the arrow keys walk through the states. */
export function StateList({ chosen, survey = new Map(), done, onChoose }: StateListProps): VNode {
  const faulty = [...survey.values()].filter(({ flags }) => flags.some(isFault)).length;
  const sound = faulty === 0 && survey.size === SITUATIONS.length;
  const verdict = sound
    ? `No text is clipped, overlaps or is too small in any of the ${survey.size} states.`
    : survey.size === 0
      ? 'Nothing was measured.'
      : `Text is clipped, overlaps or is too small in ${faulty} of the ${survey.size} states measured.`;
  return (
    <nav aria-label="States">
      <p class={done && !sound ? 'verdict bad' : 'verdict'} role="status" aria-busy={!done}>
        {done ? verdict : `Measuring ${SITUATIONS.length} states…`}
      </p>
      {Object.entries(GROUPS).map(([group, situations]) => (
        <fieldset key={group}>
          <legend>{group}</legend>
          {situations.map(({ id, title }) => {
            const faults = survey.get(id)?.flags.filter(isFault).length ?? 0;
            return (
              <label key={id}>
                <input
                  type="radio"
                  name="state"
                  value={id}
                  checked={id === chosen}
                  onChange={() => onChoose(id)}
                />
                {title}
                {faults > 0 && <span class="badge clipped">{faults}</span>}
              </label>
            );
          })}
        </fieldset>
      ))}
    </nav>
  );
}

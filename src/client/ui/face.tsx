import type { IconNode } from 'lucide';
import type { VNode } from 'preact';
import type { Layout } from '../layout/layout.ts';
import { Fitted } from './fitted.tsx';
import { Icon } from './icon.tsx';

interface FaceProps {
  readonly icon: IconNode;
  readonly word: string;
  readonly layout: Layout;
}

/** What every button on the table shows: an icon and a word. */
export function Face({ icon, word, layout }: FaceProps): VNode {
  return (
    <>
      <span class="disc">
        <Icon shape={icon} />
      </span>
      <Fitted class="word" text={word} room={layout} />
    </>
  );
}

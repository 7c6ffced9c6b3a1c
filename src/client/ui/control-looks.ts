import {
  Check,
  CheckCheck,
  ChevronsLeftRight,
  ChevronsUp,
  Coins,
  CopyX,
  Hand,
  Play,
  Plus,
  RefreshCw,
  Repeat,
  Trash2,
  Undo2,
  X,
  type IconNode,
} from 'lucide';
import type { Control } from '../game/state.ts';

export interface ControlLook {
  readonly icon: IconNode;
  readonly colour: 'green' | 'red' | 'amber' | 'blue' | 'slate';
  /** As `aria-keyshortcuts` spells it. */
  readonly key?: string;
}

/** In the order of the rules page. */
export const CONTROL_LOOKS: Record<Control, ControlLook> = {
  undo: { icon: Undo2, colour: 'slate', key: 'U' },
  clear: { icon: Trash2, colour: 'slate', key: 'C' },
  deal: { icon: Play, colour: 'green', key: 'G' },
  accept: { icon: Check, colour: 'green', key: 'Y' },
  decline: { icon: X, colour: 'red', key: 'N' },
  'accept-all': { icon: CheckCheck, colour: 'green', key: 'Shift+Y' },
  'decline-all': { icon: CopyX, colour: 'red', key: 'Shift+N' },
  hit: { icon: Plus, colour: 'green', key: 'H' },
  stand: { icon: Hand, colour: 'red', key: 'S' },
  double: { icon: ChevronsUp, colour: 'amber', key: 'D' },
  split: { icon: ChevronsLeftRight, colour: 'blue', key: 'P' },
  'new-bet': { icon: Coins, colour: 'slate', key: 'B' },
  rebet: { icon: Repeat, colour: 'green', key: 'R' },
  refill: { icon: RefreshCw, colour: 'amber' },
};

export const CONTROLS = Object.keys(CONTROL_LOOKS) as Control[];

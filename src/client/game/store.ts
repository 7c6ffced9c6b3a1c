type Listener<State> = (state: State, previous: State) => void;

/** The page's one store of state. Each user of it names only the part of the state that it needs. */
export interface Store<State> {
  /** Never changed in place, so `!==` tells what is new. */
  readonly state: State;
  update(change: Partial<State>): void;
  subscribe(listener: Listener<State>): void;
  /** This same store, with the fields that could not be known when it was made. */
  extend<More>(more: More): Store<State & More>;
}

export function createStore<State>(initial: State): Store<State> {
  const listeners: Listener<State>[] = [];
  let state = initial;
  return {
    get state() {
      return state;
    },
    update(change) {
      const previous = state;
      state = { ...state, ...change };
      for (const listener of listeners) listener(state, previous);
    },
    subscribe(listener) {
      listeners.push(listener);
    },
    extend<More>(more: More) {
      state = { ...state, ...more };
      return this as Store<State & More>;
    },
  };
}

// The game's styles measure the window and its dialogs cover it, so the table needs a frame: this page again.
if (new URLSearchParams(location.search).has('stage'))
  void import('./stage/serve.ts').then(({ serve }) => serve());
else void import('./bench/open.tsx').then(({ open }) => open());

// The game's styles measure the window and its dialogs cover it, so the table needs a frame: this page again.
if (new URLSearchParams(location.search).has('frame')) void import('./frame/frame.ts');
else void import('./ui/workbench.tsx');

// The game's and the lobby's styles each take a whole window, so each needs a frame: this page again.
const kind = new URLSearchParams(location.search).get('frame');
if (kind === 'game') void import('./frame/game.ts');
else if (kind === 'lobby') void import('./frame/lobby.tsx');
else void import('./ui/workbench.tsx');

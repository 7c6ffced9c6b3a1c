/** The game moves the focus into each dialog, which would take it from a translator at work on the bench. */
export function leaveFocusAlone(): void {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- It is called on its dialog below.
  const { showModal } = HTMLDialogElement.prototype;
  HTMLDialogElement.prototype.showModal = function (this: HTMLDialogElement): void {
    this.inert = true;
    showModal.call(this);
    this.inert = false;
  };
  HTMLElement.prototype.focus = () => undefined;
}

// A browser's page translator swaps text nodes for elements of its own. Preact would go on writing to the nodes
// that were taken out, so a balance would freeze on the screen. Here every text becomes the `textContent` of an
// element instead, and writing that replaces whatever the translator has put there.
import { Fragment, h, options, type ComponentChildren } from 'preact';

const previous = options.vnode?.bind(options);

options.vnode = (vnode) => {
  const props = vnode.props as { children?: ComponentChildren; textContent?: string };
  const { children } = props;
  const isElement = typeof vnode.type === 'string';
  if (isElement && isText(children)) {
    props.textContent = `${children}`;
    props.children = undefined;
  } else if (children && (isElement || vnode.type === Fragment)) props.children = inElements(children);
  previous?.(vnode);
};

function isText(child: unknown): child is string | number {
  return typeof child === 'number' || (typeof child === 'string' && child !== '');
}

/** A text that has siblings gets an element to itself. */
function inElements(children: ComponentChildren): ComponentChildren {
  if (Array.isArray(children)) return (children as ComponentChildren[]).map(inElements);
  return isText(children) ? h('span', null, children) : children;
}

// Names from the design reach the document only as text nodes, never as markup.

/** A list shows this many rows at first, and as many more when it is scrolled to its end. */
const ROWS_AT_A_TIME = 100;

const byId = id => document.getElementById(id);

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const swatch = colour => element('i', {className: 'swatch', style: `background: ${colour}`});

/** A line of a list, with a note at its right end. */
const row = (text, note) => element(
    'span', {className: 'row'}, element('span', {title: text}, text), element('small', {}, note));

/** Fills a list with a button for each entry. `contentOf` gives the nodes within one. */
function fillList(list, entries, contentOf, choose) {
  const buttonOf = entry => element('button', {
    onclick: ({currentTarget}) => {
      list.querySelector('[aria-current]')?.removeAttribute('aria-current');
      currentTarget.setAttribute('aria-current', 'true');
      choose(entry);
    },
  }, ...contentOf(entry));
  const addRows = () => {
    const shown = list.childElementCount;
    list.append(...entries.slice(shown, shown + ROWS_AT_A_TIME).map(buttonOf));
  };
  list.replaceChildren();
  list.onscroll = () => {
    if (list.scrollTop + 2 * list.clientHeight >= list.scrollHeight) addRows();
  };
  addRows();
}

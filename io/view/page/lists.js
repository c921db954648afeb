// The head of the side panel, and its lists of matches, violations and changes.

function showTotals(scene) {
  document.title = `${scene.title} – Mikami`;
  byId('title').textContent = scene.title;
  byId('verdict').textContent = scene.verdict;
  byId('verdict').classList.toggle('clean', scene.isClean);
  byId('totals').textContent = [
    counted(scene.netPins.filter(pins => pins > 1).length, 'net'),
    lengthText(scene, sum(scene.netLengths)),
    counted(sum(scene.netVias), 'via'),
  ].map(total => total.replace(' ', '\u00a0')).join(' · ');
}

/** Case does not count, nor do the backslashes with which DEF escapes brackets. */
const searchKey = name => name.toLowerCase().replaceAll('\\', '');

/** Exact matches first, then the names that start with the text, then those that contain it. */
function findNames(entries, text) {
  const key = searchKey(text);
  const ranks = [[], [], [], []];
  for (const entry of key === '' ? [] : entries) {
    const at = entry.key.indexOf(key);
    if (at < 0) continue;
    ranks[entry.name === text ? 0 : entry.key === key ? 1 : at === 0 ? 2 : 3].push(entry);
  }
  return ranks.flat();
}

function setUpSearch(scene, selection) {
  const search = byId('search'), list = byId('matches');
  const entriesOf = (names, kind) =>
      names.map((name, index) => ({name, key: searchKey(name), kind, index}));
  const choose = ({kind, index}) => {
    if (kind === 'net') selection.chooseNet(index);
    else selection.chooseCell(index);
    selection.reveal();
  };
  let entries = null;
  search.oninput = () => {
    entries ??= [...entriesOf(scene.netNames, 'net'), ...entriesOf(scene.cellNames, 'cell')];
    const text = search.value.trim();
    const matches = findNames(entries, text);
    fillList(list, matches, ({name, kind}) => [row(name, kind)], choose);
    if (text !== '' && matches.length === 0) list.append(element('p', {}, ' No such name'));
  };
  search.onkeydown = ({key}) => {
    if (key === 'Enter') list.querySelector('button')?.click();
  };
}

function listViolations(scene, shown, selection) {
  if (scene.markers.length === 0) return;
  byId('violation-panel').hidden = false;
  const byKind = new Map([['All', scene.markers]]);
  for (const marker of scene.markers) {
    if (!byKind.has(marker.kind)) byKind.set(marker.kind, []);
    byKind.get(marker.kind).push(marker);
  }
  const kinds = byId('violation-kind');
  for (const [kind, {length}] of byKind) kinds.add(new Option(`${kind} (${number(length)})`, kind));
  const contentOf = ({kind, layer, sources}) =>
      [row(kind, layerName(scene, layer)), element('small', {title: sources}, sources)];
  kinds.onchange = () => {
    fillList(byId('violations'), byKind.get(kinds.value), contentOf,
             marker => selection.chooseMarker(marker));
    shown.kind = kinds.selectedIndex > 0 ? kinds.value : null;
    selection.clear();
  };
  kinds.onchange();
}

function listChanges(scene, selection) {
  const {changes, style} = scene;
  if (!changes) return;
  byId('change-panel').hidden = false;
  const total = side => `${lengthText(scene, sum(changes.map(change => change[side])))} ${side}`;
  byId('change-totals').append(`${counted(changes.length, 'net')}\n`, swatch(style.added),
                               `${total('added')}\n`, swatch(style.removed), total('removed'));
  const largestFirst = [...changes].sort((a, b) => b.added + b.removed - a.added - a.removed);
  fillList(byId('changes'), largestFirst,
           change => [row(scene.netNames[change.net], changeText(scene, change))], ({net}) => {
             selection.chooseNet(net);
             selection.reveal();
           });
}

// Draws the pictures of the help ladder. Each returns its width, its height and its shapes.

import { range, say, svg } from "./dom.js";

const CELL = 30;
const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
const text = (x, y, words, size = 20) => svg("text", { x, y, "font-size": size }, words);
const box = (x, y, width, height, style = "outline") =>
  svg("rect", { x, y, width, height, rx: 3, class: style });
const line = (d, style = "outline") => svg("path", { d, class: style });

/** Neighboring groups differ in shape as well as in color. */
function counter(x, y, group, extra = "") {
  if (group % 2) return box(x - 10, y - 10, 20, 20, `second ${extra}`);
  return svg("circle", { cx: x, cy: y, r: 11, class: `first ${extra}` });
}

function dots({ groups }) {
  const shapes = [];
  let left = 0;
  for (const [group, count] of groups.entries()) {
    const width = Math.max(1, Math.min(count, 5)) * CELL;
    for (const index of range(count)) {
      shapes.push(counter(left + ((index % 5) + 0.5) * CELL, (Math.floor(index / 5) + 0.5) * CELL, group));
    }
    shapes.push(text(left + width / 2, (Math.max(...groups) > 5 ? 2.8 : 1.8) * CELL, count));
    left += width + CELL;
  }
  return [left - CELL, (Math.max(...groups) > 5 ? 3 : 2) * CELL, shapes];
}

function counted({ groups, numbered_from: from }) {
  const counters = groups.flatMap((count, group) => range(count).map(() => group));
  const shapes = counters.flatMap((group, index) => {
    const x = (index + 0.5) * CELL;
    return [
      counter(x, CELL / 2, group),
      ...(from && index + 1 >= from ? [text(x, 1.8 * CELL, index + 1)] : []),
    ];
  });
  return [counters.length * CELL, (from ? 2 : 1) * CELL, shapes];
}

/** Equal groups, each in fives. A band of them has a label under it, and the whole may have one over it. */
function equalGroups({ bands, whole }) {
  const most = Math.max(...bands.map(({ each }) => total(each)));
  // A few groups fill the card better lying down.
  const isLying = total(bands.map(({ count }) => count)) <= 3;
  const turn = (pair) => (isLying ? pair.reverse() : pair);
  const [width, height] = turn([Math.ceil(most / 5) * 26 + 8, Math.min(most, 5) * 26 + 8]);
  const top = whole ? 42 : 0;
  const shapes = [];
  const ends = [];
  let left = 0;
  for (const { label, count, each, is_faint } of bands) {
    const span = count * (width + 6) - 6;
    const room = Math.max(span, label.length * 14);
    const start = left + (room - span) / 2;
    for (const x of range(count).map((index) => start + index * (width + 6))) {
      const faint = is_faint ? "gone" : "";
      const place = (index) => {
        const [across, down] = turn([Math.floor(index / 5), index % 5]);
        return [x + 17 + across * 26, top + 17 + down * 26];
      };
      const counters = range(total(each)).map((index) =>
        counter(...place(index), Number(index >= each[0]), faint),
      );
      shapes.push(box(x, top, width, height, `outline ${faint}`), ...counters);
      ends.push([x, x + width]);
    }
    if (label)
      shapes.push(
        line(`M${start} ${top + height + 4}v6h${span}v-6`),
        text(start + span / 2, top + height + 36, label, 26),
      );
    left += room + 18;
  }
  if (whole) {
    const [from, to] = [ends[0][0], ends[whole.count - 1][1]];
    shapes.push(line(`M${from} 38v-6H${to}v6`), text((from + to) / 2, 24, whole.label, 26));
  }
  return [left - 18, top + height + 40, shapes];
}

function frames({ groups, taken }) {
  const counters = groups.flatMap((count, group) => range(count).map(() => group));
  const count = Math.max(1, Math.ceil(counters.length / 10));
  const across = count <= (innerWidth > 560 ? 3 : 1) ? count : Math.ceil(count / 2);
  const shapes = range(count * 10).flatMap((index) => {
    const frame = Math.floor(index / 10);
    const x = ((frame % across) * 5.5 + (index % 5)) * CELL;
    const y = (Math.floor(frame / across) * 2.4 + Math.floor((index % 10) / 5)) * CELL;
    const cell = [box(x, y, CELL, CELL)];
    if (index >= counters.length) return cell;
    const isTaken = index >= counters.length - taken;
    cell.push(counter(x + CELL / 2, y + CELL / 2, counters[index], isTaken ? "gone" : ""));
    return isTaken ? [...cell, line(`M${x + 6} ${y + CELL - 6}l${CELL - 12} ${12 - CELL}`, "strike")] : cell;
  });
  return [(across * 5.5 - 0.5) * CELL, (Math.ceil(count / across) * 2.4 - 0.4) * CELL, shapes];
}

/** An open number line: the jumps are labeled, and only the start is numbered. */
function numberLine({ start, jumps }) {
  const widths = jumps.map((jump) => 26 + 12 * Math.log2(1 + Math.abs(jump)));
  const width = total(widths) + 60;
  const direction = jumps[0] < 0 ? -1 : 1;
  let x = direction > 0 ? 30 : width - 30;
  const shapes = [line(`M0 52H${width}M${x} 46v12`), text(x, 78, start)];
  for (const [index, jump] of jumps.entries()) {
    const step = direction * widths[index];
    shapes.push(line(`M${x} 52q${step / 2} -54 ${step} 0v6`));
    shapes.push(text(x + step / 2, 18, `${jump < 0 ? "−" : "+"}${Math.abs(jump)}`, 16));
    x += step;
  }
  return [width, 82, [...shapes, text(x, 78, "?")]];
}

/** A gap after every five makes the rows countable at a glance. */
function array({ rows, columns, unknown }) {
  const at = (index) => (index + Math.floor(index / 5) * 0.35 + 0.5) * CELL;
  // Screens are wider than they are tall, so the longer side goes across.
  const isTurned = rows > columns;
  const [down, across] = isTurned ? [columns, rows] : [rows, columns];
  const labels = [unknown ? "?" : rows, columns];
  const [side, top] = isTurned ? labels.reverse() : labels;
  const shapes = range(down).flatMap((row) =>
    range(across).map((column) => counter(44 + at(column), 32 + at(row), row < 5 ? 0 : 1)),
  );
  const [width, height] = [at(Math.max(across, 1) - 0.5), at(Math.max(down, 1) - 0.5)];
  return [
    width + 44,
    height + 32,
    [...shapes, text(20, 42 + height / 2, side, 28), text(44 + width / 2, 24, top, 28)],
  ];
}

function strips(side, tops, insides) {
  const shapes = insides.flatMap((inside, index) => [
    box(60 + index * 130, 26, 130, 56, "pale"),
    text(125 + index * 130, 18, tops[index]),
    text(125 + index * 130, 61, inside, 18),
  ]);
  return [60 + insides.length * 130, 84, [...shapes, text(28, 61, side)]];
}

function rods({ target, rods: lengths }) {
  const unit = Math.min(18, 440 / Math.max(target, ...lengths));
  const rod = (length, x, y, style) => [
    box(x, y, length * unit, 20, style),
    ...(unit > 6 ? range(length - 1).map((index) => line(`M${x + (index + 1) * unit} ${y}v20`)) : []),
    text(x + (length * unit) / 2, y + 37, length, 17),
  ];
  const shapes = rod(target, 0, 0, "second");
  const fitting = lengths.filter((length) => length <= target);
  let [x, y, width] = [0, 46, target * unit];
  for (const length of fitting.length ? fitting : lengths.slice(-1)) {
    if (x + length * unit > 440) [x, y] = [0, y + 44];
    shapes.push(...rod(length, x, y, "pale"));
    width = Math.max(width, x + length * unit);
    x += Math.max(length * unit, 14) + 14;
  }
  return [width, y + 40, shapes];
}

function digits({ tiles }) {
  const shapes = tiles.flatMap((tile, index) => [
    box(index * 40, 0, 38, 44, "pale"),
    text(index * 40 + 19, 29, tile),
  ]);
  const width = tiles.length * 40;
  return [width, 66, [...shapes, line(`M0 58H${width}m-8-6 8 6-8 6`)]];
}

const PICTURES = {
  dots,
  count: counted,
  groups: equalGroups,
  frames,
  array,
  rods,
  digits,
  line: numberLine,
  area: ({ side, pieces }) =>
    strips(
      side,
      pieces,
      pieces.map((piece) => `${side} × ${piece}`),
    ),
  share: ({ side, pieces }) =>
    strips(
      side,
      pieces.map(() => "?"),
      pieces,
    ),
};

export function picture(description) {
  const [width, height, shapes] = PICTURES[description.kind](description);
  // A picture of two counters is not blown up to fill the card.
  const [across, down] = [Math.max(width + 8, 240), Math.max(height + 8, 110)];
  const viewBox = `${(width - across) / 2} ${(height - down) / 2} ${across} ${down}`;
  return svg("svg", { viewBox, role: "img", "aria-label": say("picture") }, ...shapes);
}

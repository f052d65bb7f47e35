// Draws laid-out elements on a canvas. The usual way, an SVG image of the HTML, needs data: URLs, which
// the content security policy refuses. Widgets are only boxes, text, canvases and maps, so those are all it knows.

type Pen = CanvasRenderingContext2D;

const characters = new Intl.Segmenter();

/** Each character goes where the browser put it, which keeps the wrapping. */
function paintText(pen: Pen, text: Text, style: CSSStyleDeclaration): void {
  pen.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  pen.fillStyle = style.color;
  const ascent = pen.measureText("x").fontBoundingBoxAscent;
  const range = new Range();
  for (const { segment, index } of characters.segment(text.data)) {
    if (segment.trim() === "") continue;
    range.setStart(text, index);
    range.setEnd(text, index + segment.length);
    const { x, y } = range.getBoundingClientRect();
    pen.fillText(segment, x, y + ascent);
  }
}

function paintBox(pen: Pen, { x, y, width, height }: DOMRect, style: CSSStyleDeclaration): void {
  pen.beginPath();
  pen.roundRect(
    x,
    y,
    width,
    height,
    Math.min(Number.parseFloat(style.borderTopLeftRadius), width / 2, height / 2),
  );
  pen.fillStyle = style.backgroundColor;
  pen.fill();
  const [top = 0, bottom = 0, left = 0] = [
    style.borderTopWidth,
    style.borderBottomWidth,
    style.borderLeftWidth,
  ].map(Number.parseFloat);
  pen.strokeStyle = style.borderTopColor;
  pen.fillStyle = style.borderTopColor;
  if (top && left) pen.stroke();
  else {
    pen.fillRect(x, y, width, top);
    pen.fillRect(x, y + height - bottom, width, bottom);
    pen.fillRect(x, y, left, height);
  }
  if (style.overflow !== "visible") pen.clip();
}

function paintShape(pen: Pen, shape: SVGGraphicsElement): void {
  const style = getComputedStyle(shape);
  pen.save();
  const { a, b, c, d, e, f } = shape.getScreenCTM() ?? new DOMMatrix();
  pen.transform(a, b, c, d, e, f);
  Object.assign(pen, {
    fillStyle: style.fill,
    strokeStyle: style.stroke,
    lineWidth: Number.parseFloat(style.strokeWidth),
  });
  pen.setLineDash(style.strokeDasharray.match(/[\d.]+/g)?.map(Number) ?? []);
  if (shape instanceof SVGTextElement) {
    const { x, y } = shape.getStartPositionOfChar(0);
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    pen.fillText(shape.textContent, x, y, shape.getComputedTextLength());
  } else {
    const path = new Path2D(shape.getAttribute("d") ?? "");
    const { x, y, width, height } = shape.getBBox();
    if (shape instanceof SVGRectElement) path.roundRect(x, y, width, height, shape.rx.baseVal.value);
    if (style.fill !== "none") pen.fill(path);
    if (style.stroke !== "none") pen.stroke(path);
  }
  pen.restore();
}

/** The pen must be set to the window's coordinates. Whatever is below `floor` is scrolled out of sight. */
export function paint(pen: Pen, element: Element, floor = Number.POSITIVE_INFINITY): void {
  const box = element.getBoundingClientRect();
  if (element.matches("svg[data-painted]"))
    for (const shape of element.querySelectorAll<SVGGraphicsElement>("path, rect, text:not(:empty)"))
      paintShape(pen, shape);
  if (box.top > floor || box.width === 0 || element instanceof SVGElement) return;
  const style = getComputedStyle(element);
  pen.save();
  paintBox(pen, box, style);
  if (element instanceof HTMLCanvasElement) pen.drawImage(element, box.x, box.y, box.width, box.height);
  if (style.display === "list-item" && style.listStyleType !== "none") {
    pen.fillStyle = style.color;
    pen.fillRect(box.x - 12, box.y + Number.parseFloat(style.lineHeight) / 2 - 2, 4, 4);
  }
  for (const child of element.childNodes) {
    if (child instanceof Text) paintText(pen, child, style);
    else if (child instanceof Element) paint(pen, child, style.overflow === "visible" ? floor : box.bottom);
  }
  pen.restore();
}

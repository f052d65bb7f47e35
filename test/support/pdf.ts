/**
 * A PDF with one page for each text. It holds no font: Chinese names a standard character map, as many real
 * documents do, and a page of `null` has a drawing and no text, as a scan does. A page may be `{text, annotations}`.
 */
export function pdfOf(...given) {
  const pages = given.map((page) => page?.text ?? page);
  const inHex = (text) => Buffer.from(text, "utf16le").swap16().toString("hex");
  const drawing = (text) => {
    if (text === null) return "0 0 100 100 re f";
    return `BT 20 700 Td ${/\p{Script=Han}/u.test(text) ? `/Chinese 10 Tf <${inHex(text)}>` : `/Latin 10 Tf (${text})`} Tj ET`;
  };
  const system = "/CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 4 >>";
  const fonts = `/Latin << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>
    /Chinese << /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [
      << /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light ${system}
         /FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 >> >> ] >>`;
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, n) => `${3 + 2 * n} 0 R`).join(" ")}] >>`,
    ...pages.flatMap((text, n) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Annots [${given[n]?.annotations?.join(" ") ?? ""}] /Contents ${4 + 2 * n} 0 R /Resources << /Font << ${fonts} >> >> >>`,
      `<< /Length ${drawing(text).length} >>\nstream\n${drawing(text)}\nendstream`,
    ]),
  ];
  let file = "%PDF-1.4\n";
  const offsets = objects.map((object, n) => {
    const offset = file.length;
    file += `${n + 1} 0 obj\n${object}\nendobj\n`;
    return `${String(offset).padStart(10, "0")} 00000 n \n`;
  });
  const size = objects.length + 1;
  const table = `xref\n0 ${size}\n0000000000 65535 f \n${offsets.join("")}`;
  return new TextEncoder().encode(
    `${file}${table}trailer\n<< /Size ${size} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF`,
  );
}

// The parts of a workbook that do not depend on its rows.

export const XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
export const SPREADSHEET = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
const RELATIONSHIPS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
export const SHEET_PATH = 'xl/worksheets/sheet1.xml';

/** A cell's style is its place here. */
const STYLES = {
  none: '<xf/>',
  header:
    '<xf fontId="1" fillId="2" applyFont="1" applyFill="1" applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf>',
  text: '<xf applyAlignment="1"><alignment horizontal="left" vertical="top" wrapText="1"/></xf>',
  // It stays text even when someone edits the cell.
  quoted: '<xf quotePrefix="1" applyAlignment="1"><alignment horizontal="left" vertical="top" wrapText="1"/></xf>',
  count: '<xf applyAlignment="1"><alignment horizontal="center" vertical="top"/></xf>',
  score:
    '<xf numFmtId="2" applyNumberFormat="1" applyAlignment="1"><alignment horizontal="center" vertical="top"/></xf>',
};

export const STYLE = Object.fromEntries(Object.keys(STYLES).map((name, i) => [name, i])) as Record<
  keyof typeof STYLES,
  number
>;

function relationships(targets: Record<string, string>): string {
  const links = Object.entries(targets).map(
    ([type, target]) => `<Relationship Id="${type}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${PACKAGE}/relationships">${links.join('')}</Relationships>`;
}

/** By path. `title` is matchloom's own word, and needs no escaping. */
export function fixedParts(title: string): Record<string, string> {
  const font = '<sz val="11"/><name val="Calibri"/>';
  return {
    '[Content_Types].xml': `<Types xmlns="${PACKAGE}/content-types">
      <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
      <Default Extension="xml" ContentType="application/xml"/>
      <Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/>
      <Override PartName="/xl/styles.xml" ContentType="${TYPE}.styles+xml"/>
      <Override PartName="/${SHEET_PATH}" ContentType="${TYPE}.worksheet+xml"/></Types>`,
    '_rels/.rels': relationships({ officeDocument: 'xl/workbook.xml' }),
    'xl/_rels/workbook.xml.rels': relationships({ worksheet: 'worksheets/sheet1.xml', styles: 'styles.xml' }),
    'xl/workbook.xml': `<workbook xmlns="${SPREADSHEET}" xmlns:r="${RELATIONSHIPS}">
      <bookViews><workbookView/></bookViews>
      <sheets><sheet name="${title}" sheetId="1" r:id="worksheet"/></sheets>
      <definedNames><definedName name="_xlnm.Print_Titles" localSheetId="0">'${title}'!$1:$1</definedName></definedNames></workbook>`,
    'xl/styles.xml': `<styleSheet xmlns="${SPREADSHEET}">
      <fonts count="2"><font>${font}</font><font><b/>${font}</font></fonts>
      <fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
        <fill><patternFill patternType="solid"><fgColor rgb="FFE4EAF2"/></patternFill></fill></fills>
      <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
      <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
      <cellXfs count="${Object.keys(STYLES).length}">${Object.values(STYLES).join('')}</cellXfs>
      <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`,
  };
}

import { readFileSync } from 'node:fs';
import iconv from 'iconv-lite';
import { expect, onTestFinished, test } from 'vitest';
import { open } from '../../src/index.js';
import { describeOnPostgres } from '../support/databases.js';
import { startServer } from './test-server.js';

const XLSX = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

describeOnPostgres('an upload', (databases) => {
  test('is read as its query says', async () => {
    const loom = await open(await databases.create());
    const server = await startServer(loom);
    onTestFinished(() => server.close().then(() => loom.close()));
    async function upload(name: string, query: string, body: Buffer | string, type = 'text/csv') {
      await loom.group(name).setModel({ fields: [] });
      return (await server.send('POST', `/v1/domains/default/groups/${name}/nodes?${query}`, { body, type })).json;
    }

    await upload('named', 'encoding=koi8-r', iconv.encode('id,city\na,Москва\n', 'koi8-r'));
    expect((await loom.group('named').getNode('a')).metadata).toEqual({ city: 'Москва' });

    expect(await upload('bare', '', '1,Oslo\n2,Lima\n')).toMatchObject({ code: 'header-unclear' });
    expect(await upload('bare', 'header=no', '1,Oslo\n2,Lima\n')).toMatchObject({ added: 2 });

    await upload('book', 'sheet=Mentees&rightSheet=Mentors', readFileSync('test/fixtures/two-sheets.xlsx'), XLSX);
    const { items } = await loom.group('book').nodes({ side: 'right' });
    expect(items.map((node) => node.referenceId)).toEqual(['m', 'n']);
  });
});

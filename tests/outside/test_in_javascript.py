import pytest

from mocknetsuite.account.models import Email
from mocknetsuite.cabinet import files
from mocknetsuite.outside.models import Call, HttpRule, SftpRule
from tests.suitescript.support import js
from tests.support import refused

pytestmark = pytest.mark.usefixtures("account")


def test_a_script_makes_a_folder_and_writes_and_reads_a_file():
    found = js(
        """
        const folder = record.create({type: record.Type.FOLDER});
        folder.setValue('name', 'Exports');
        const made = file.create({name: 'a.csv', fileType: file.Type.CSV, contents: 'head\\n'});
        made.appendLine({value: 'é'}).appendLine({value: 2});
        made.folder = folder.save();
        made.encoding = file.Encoding.MAC_ROMAN;
        const loaded = file.load(made.save()), lines = [], iterator = loaded.lines.iterator();
        iterator.each(() => false);
        iterator.each(line => lines.push(line.value));
        return [lines, loaded.isText, JSON.parse(JSON.stringify(loaded)).path];
        """,
        "file record",
    )

    assert found == [["é", "2"], True, "Exports/a.csv"]
    assert files.read("/Exports/a.csv") == b"head\n\x8e\n2\n"


def test_files_and_folders_are_searched_and_queried():
    file_id = files.write("/Exports/2026/old/a.csv", bytes(1500))
    files.write("/Other/b.csv", b"")

    found = js(
        """
        const rows = options => search.create(options).run().getRange({start: 0, end: 9});
        const [folder] = rows({type: search.Type.FOLDER, filters: [['name', 'is', 'exports']]});
        const columns = ['name', 'documentsize', 'url', 'availablewithoutlogin'];
        const filters = [['folder', 'is', folder.id], 'AND', ['filetype', 'is', 'CSV'], 'AND',
                         ['modified', 'on', 'today']];
        const sql = `SELECT d.name, f.filesize FROM file f JOIN mediaitemfolder d ON d.id = f.folder
                     WHERE d.parent IS NOT NULL`;
        return [rows({type: 'file', filters, columns}).map(row => columns.map(name => row.getValue(name))),
                query.runSuiteQL({query: sql}).asMappedResults()];
        """,
        "search query",
    )

    assert found == [[["a.csv", "2", files.url_of(file_id), False]], [{"name": "old", "filesize": 1500}]]


def test_a_script_calls_out_with_a_secure_header():
    HttpRule.objects.create(url="https://shop.example/*", headers={"ETag": "a"}, body='{"id": 7}')

    found = js(
        """
        const login = https.createSecureString({input: '{custsecret_a}'});
        const response = await https.request.promise({
            method: https.Method.PATCH, url: 'https://shop.example/a', headers: {Login: login}, body: {a: 1},
        });
        return [response.code, response.headers.etag, JSON.parse(response.body).id];
        """,
        "https",
    )

    assert found == [200, "a", 7]
    assert (Call.objects.get().headers, Call.objects.get().body) == ({"Login": "••••••"}, "a=1")
    with refused("NOT_SIMULATED", "SecureString.hmac"):
        js("https.createSecureString({input: 'a'}).hmac({})", "https")


def test_a_script_moves_a_file_over_sftp_and_emails_it():
    SftpRule.objects.create(host="*", make_directories=True)

    found = js(
        """
        const connection = sftp.createConnection({url: 'a.example', port: '22', secret: 's', hostKey: 'k'});
        connection.upload({file: file.create({name: 'a.csv', fileType: 'CSV', contents: 'a,1'})});
        connection.move({from: 'a.csv', to: '/done/a.csv'});
        const [entry] = connection.list({path: '/done/', sort: sftp.Sort.DATE});
        const got = connection.download({directory: 'done', filename: entry.name});
        email.sendBulk({author: -5, recipients: [-5], subject: 's', body: 'b', attachments: [got]});
        return [entry.size, entry.lastModified instanceof Date, connection.MAX_FILE_SIZE];
        """,
        "sftp file email",
    )

    assert found == [3, True, 100_000_000]
    assert bytes(Email.objects.get().attachments.get().content) == b"a,1"


def test_sftp_states_its_limits():
    body = """return [sftp.MIN_CONNECT_TIMEOUT, sftp.MAX_CONNECT_TIMEOUT,
        sftp.MIN_PORT_NUMBER, sftp.DEFAULT_PORT_NUMBER, sftp.MAX_PORT_NUMBER]"""

    assert js(body, "sftp") == [1, 20, 0, 22, 65_535]

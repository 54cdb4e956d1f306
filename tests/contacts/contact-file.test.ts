import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { describe, it } from "node:test";
import fc from "fast-check";
import { parseContacts, readContactFile } from "../../core/contacts/contact-file.ts";
import { parsePhone } from "../../core/contacts/phone.ts";
import { MaxError } from "../../core/errors.ts";

const BOTH = ["Анна Орлова +79123456789", "Иван Петров +79005550102"];

function read(text: string): string[] {
  return parseContacts(text).people.map(({ name, phone }) => `${name} ${phone}`);
}

function file(bytes: Buffer, size = bytes.length) {
  return { name: "people.csv", size, stream: () => Readable.from([bytes]) };
}

describe("phone numbers", () => {
  it("reads a Russian number however it is written", () => {
    const spellings = [
      "+79123456789",
      "8 (912) 345-67-89",
      "79123456789",
      "912 345 67 89",
      "\u202a+7\u00a0912\u00a0345\u201167\u201189\u202c",
      "tel:+7-912-345-67-89",
      "'+79123456789",
      '="89123456789"',
      "79123456789.0",
      "79,123,456,789",
      "7,9123456789E+10",
      "8.912.345.67.89",
      "007 912 345 67 89",
    ];
    assert.deepEqual(spellings.filter((typed) => parsePhone(typed) !== "+79123456789"), []);
  });

  it("keeps a foreign number's country", () => {
    assert.deepEqual(["+375 29 123-45-67", "375291234567", "8 10 49 151 2345678"].map(parsePhone), [
      "+375291234567",
      "+375291234567",
      "+491512345678",
    ]);
  });

  it("does not guess at a number that is short, long, rounded or of an unknown country", () => {
    const bad = [
      "900",
      "+7912345678",
      "891234567890",
      "7.91235E+10",
      "+89123456789",
      "(415) 555-0100",
      "12.03.1990",
      "",
    ];
    assert.deepEqual(bad.filter((typed) => parsePhone(typed) !== undefined), []);
  });
});

describe("contact files", () => {
  const files = {
    "commas and a header": "name,phone\nАнна Орлова,+79123456789\nИван Петров,89005550102\n",
    "semicolons, no header, the phone first": "8 (912) 345-67-89;Анна Орлова\r\n+7 900 555-01-02;Иван Петров",
    "tabs, numbered rows and a note": "1\tАнна\tОрлова\t79123456789\tсоседка\n2\tИван\tПетров\t79005550102\t\n",
    "a title, empty rows and Russian columns":
      "sep=;\nТелефоны коллег;;\n;;\nФамилия;Имя;Тел.\nОрлова;Анна;89123456789\n\nПетров;Иван;89005550102\n;;\n",
    "a sep line that a spreadsheet has padded": "sep=;;\nАнна Орлова;89123456789\nИван Петров;89005550102",
    "a sep line in quotes, naming a rare delimiter": '"sep=^"\nАнна Орлова^89123456789\nИван Петров\0^89005550102',
    "a list typed with no delimiter": "Гости\nАнна Орлова - 8 (912) 345-67-89\nИван Петров +7 900 555-01-02",
    "names under a role, beside other text":
      "Отдел;Сотрудник;WhatsApp\nСбыт;Анна Орлова;89123456789\nЦех;Иван Петров;89005550102",
    "a plain name beside a client's firm":
      "Клиент;Имя;Телефон\nРомашка;Анна Орлова;89123456789\nЛютик;Иван Петров;89005550102",
    "a title and no header": "Список\nАнна Орлова,+79123456789\nИван Петров,+79005550102",
    "one person twice": "Анна Орлова,+79123456789\nАня,89123456789\nИван Петров,+79005550102",
    "Google's columns": "First Name,Middle Name,Last Name,Phonetic First Name,Notes,Phone 1 - Label,Phone 1 - Value\n" +
      'Анна,,Орлова,,"две\nстроки",Mobile,+7 495 123-45-67 ::: +7 912 345-67-89\nПочта,,,,,,\nИван,,Петров,,,,89005550102',
    "Outlook's columns":
      '"Title","First Name","Last Name","Assistant\'s Phone","Business Phone","Home Phone","Mobile Phone"\n' +
      '"","Анна","Орлова","+79990000000","+74951234567","","+79123456789"\n"","Иван","Петров","","","89005550102",""',
    "vCard 2.1 from Android":
      "BEGIN:VCARD\r\nVERSION:2.1\r\nFN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:=D0=90=D0=BD=D0=\r\n" +
      "=BD=D0=B0 =D0=9E=D1=80=D0=BB=D0=BE=D0=B2=D0=B0\r\nTEL;CELL;PREF:8-912-345-67-89\r\n" +
      "PHOTO;ENCODING=BASE64;JPEG:AAAA\r\n BBB=\r\n\r\nEND:VCARD\r\nBEGIN:VCARD\r\nVERSION:2.1\r\n" +
      "N;CHARSET=windows-1251;QUOTED-PRINTABLE:=CF=E5=F2=F0=EE=E2;=C8=E2=E0=ED;;;\r\nTEL:+79005550102\r\nEND:VCARD\r\n",
    "vCard 3 and 4": "BEGIN:VCARD\nVERSION:3.0\nFN:Анна Ор\n лова\nTEL;type=WORK:+7 495 123-45-67\n" +
      "item1.TEL;type=CELL:+7 (912) 345-67-89\nEND:VCARD\nbegin:vcard\nVERSION:4.0\nN:Петров;Иван;;;\n" +
      'TEL;VALUE=uri;TYPE="voice,cell":tel:+7-900-555-01-02\nend:vcard\n',
  };
  for (const [kind, text] of Object.entries(files)) it(`reads ${kind}`, () => assert.deepEqual(read(text), BOTH));

  it("keeps a comma that belongs to a name", () => {
    assert.deepEqual(read("Орлова, Анна;+79123456789"), ["Орлова, Анна +79123456789"]);
  });

  it("says where an address book has someone without a phone", () => {
    assert.deepEqual(parseContacts(files["Google's columns"]).linesWithoutPhone, [4]);
  });

  const faults: [string, RegExp][] = [
    ["name,phone\nАнна,+79123456789\n\nИван,+7900555\nОлег,", /line 4 has no whole phone number; line 5 has no phone/],
    [`Анна,+79123456789\n${"л".repeat(200_000)}`, /Line 2 is too long/],
    ["Анна +79123456789\nИван 8 900 555", /line 2 has no/],
    ["Иван,нет\nАнна,+79123456789", /line 1 has no phone/],
    ["+79123456789\nИван,+79005550102", /line 1 has no name/],
    ["Анна;7,91235E+10", /line 1 has a number that the spreadsheet rounded/],
    ['Анна,+79123456789\n"Иван,+79005550102\nОлег,+79005550103', /line 2/],
    ["BEGIN:VCARD\nFN:Анна\nTEL:+79123456789\n", /line 1 is cut short/],
    ["name,phone\n", /no phone number/],
  ];
  for (const [text, message] of faults) {
    it(`refuses with ${message.source}, showing no name or number`, () => {
      assert.throws(() => parseContacts(text), (error: MaxError) => {
        assert.match(error.message, message);
        assert.doesNotMatch(JSON.stringify(error), /912|555|Иван|Анна/);
        return error.code === "validation_error";
      });
    });
  }

  it("takes 100 people and refuses 101", () => {
    const rows = Array.from({ length: 101 }, (_, i) => `Гость,+7900555${1000 + i}`);
    assert.equal(read(rows.slice(1).join("\n")).length, 100);
    assert.throws(() => read(rows.join("\n")), /at most 100/);
  });

  it("passes over any number of empty rows, but counts those that only parsing shows to be empty", () => {
    const around = (rows: string) => `name;phone;note\n${rows}Анна;+79123456789;\n${rows}`;
    for (const empty of [";\n", '"";"";""\n']) {
      const { people } = parseContacts(around(empty.repeat(5000)));
      assert.deepEqual(people, [{ line: 5002, name: "Анна", phone: "+79123456789" }]);
    }
    assert.equal(read(around('" ";" "\n')).length, 1);
    assert.throws(() => read(around('" ";" "\n'.repeat(5000))), /2000 rows or more/);
    assert.throws(() => read(around(`${";".repeat(200_000)}\n`)), /Line 2 is too long/);
  });

  it("skips a byte-order mark, and refuses another encoding or a huge file", async () => {
    const bytes = Buffer.from("\ufeffname,phone\nАнна,+79123456789");
    assert.equal((await readContactFile(file(bytes))).people[0]?.name, "Анна");
    await assert.rejects(readContactFile(file(Buffer.from([0xc0, 0xed, 0xed, 0xe0]))), /not UTF-8/);
    await assert.rejects(readContactFile(file(bytes, 2 ** 30)), /over 20 MB/);
  });

  it("answers any damage with whole numbers or a message", () => {
    const pieces = Object.values(files).flatMap((text) => text.split(/(?<=[\n,;:"])/));
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" }), (parts) => {
        try {
          return parseContacts(parts.join("")).people.every(({ name, phone }) => name !== "" && /^\+\d+$/.test(phone));
        } catch (error) {
          return error instanceof MaxError;
        }
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

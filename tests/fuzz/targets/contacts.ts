import assert from "node:assert/strict";
import { MOST_IMPORTED, parseContacts } from "../../../core/contacts/contact-file.ts";
import type { Target } from "../fuzz.ts";

export const open = (): Target => ({
  seeds: [
    "name,phone\nАнна Орлова,+79123456789\nИван Петров,89005550102\n",
    "sep=;\r\nКоллеги;;\r\nФамилия;Имя;Тел.\r\nОрлова;Анна;8 (912) 345-67-89\r\n;;\r\nПетров;Иван;7,9005550102E+10",
    "1\tАнна\tОрлова\t79123456789\tсоседка\n",
    'First Name,Notes,Phone 1 - Label,Phone 1 - Value\nАнна,"две\nстроки",Mobile,+7 495 123-45-67 ::: +79123456789\n',
    "BEGIN:VCARD\r\nVERSION:2.1\r\nN;CHARSET=windows-1251;QUOTED-PRINTABLE:=CF=E5=\r\n=F2;=C8;;;\r\n" +
    "TEL;CELL:+79005550102\r\nPHOTO;ENCODING=BASE64:AAAA\r\n BBB=\r\n\r\nEND:VCARD\r\n",
    'BEGIN:VCARD\nVERSION:4.0\nFN:Анна Ор\n лова\\, мл.\nitem1.TEL;TYPE="voice,cell":tel:+7-912-345-67-89\nEND:VCARD\n',
  ],
  words:
    ',|;|\t|"|""|\n|\r|\n |=|=\n|:|\\| |+7|8|0|-|(|.|E+|:::|\ufeff|sep=|phone|BEGIN:VCARD\n|END:VCARD\n|TEL:|CHARSET='
      .split("|"),
  mostBytes: 1 << 18,
  attempt(input) {
    const { people, linesWithoutPhone } = parseContacts(input.toString());
    assert.ok(people.length > 0 && people.length <= MOST_IMPORTED);
    for (const { name, phone } of people) assert.ok(name !== "" && /^\+\d{8,15}$/.test(phone), phone);
    return `${people.length} people, ${Math.min(linesWithoutPhone.length, 3)} without a phone`;
  },
});

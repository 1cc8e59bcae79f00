/**
 * Supplier invoices, which wait as staged lines, and the bills that are made of them.
 *
 * @NApiVersion 2.1
 */
define(["N/format", "N/record", "N/runtime", "N/search"], (format, record, runtime, search) => {
  const LINE = "customrecord_staged_line";
  const field = (name) => `custrecord_staged_${name}`;

  const waitingLines = () => {
    const batch = runtime.getCurrentScript().getParameter({ name: "custscript_bills_batch" });
    const lines = search.create({
      type: LINE,
      filters: [[field("processed"), "is", "F"]],
      columns: ["vendor", "invoice", "date", "total", "account", "amount"].map(field),
    });
    if (batch) lines.filters.push(search.createFilter({ name: field("batch"), operator: "anyof", values: batch }));
    return lines;
  };

  // Two suppliers may well use the same number.
  const groupByInvoice = (context) => {
    const { values } = JSON.parse(context.value);
    context.write({ key: `${values[field("invoice")]}/${values[field("vendor")].value}`, value: context.value });
  };

  const invoiceOf = (context) => {
    const rows = context.values.map((value) => JSON.parse(value)).sort((a, b) => a.id - b.id);
    const { values } = rows[0];
    return {
      vendor: values[field("vendor")].value,
      number: values[field("invoice")],
      date: format.parse({ value: values[field("date")], type: format.Type.DATE }),
      total: Number(values[field("total")]),
      lines: rows.map((row) => ({
        id: row.id,
        account: row.values[field("account")].value,
        amount: Number(row.values[field("amount")]),
      })),
    };
  };

  const buildBill = (invoice) => {
    const bill = record.create({ type: record.Type.VENDOR_BILL });
    bill.setValue({ fieldId: "entity", value: invoice.vendor });
    bill.setValue({ fieldId: "tranid", value: invoice.number });
    bill.setValue({ fieldId: "trandate", value: invoice.date });
    invoice.lines.forEach(({ account, amount }, line) => {
      bill.setSublistValue({ sublistId: "expense", fieldId: "account", line, value: account });
      bill.setSublistValue({ sublistId: "expense", fieldId: "amount", line, value: amount });
    });
    return bill;
  };

  const markProcessed = (invoice) =>
    invoice.lines.forEach(({ id }) => record.submitFields({ type: LINE, id, values: { [field("processed")]: true } }));

  return { waitingLines, groupByInvoice, invoiceOf, buildBill, markProcessed };
});

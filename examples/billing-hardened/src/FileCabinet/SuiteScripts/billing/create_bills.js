/**
 * Makes a vendor bill of each staged invoice, once, and says what became of them all.
 *
 * @NApiVersion 2.1
 * @NScriptType MapReduceScript
 */
define(["N/email", "N/error", "N/runtime", "N/search", "./invoices"], (email, error, runtime, search, invoices) => {
  const parameter = (name) => runtime.getCurrentScript().getParameter({ name: `custscript_bills_${name}` });
  const cents = (amount) => Math.round(amount * 100);
  const externalId = (vendor, number) => `bill-${vendor}-${number}`;

  const saveOnce = (invoice) => {
    // With a retryCount, a line that is restarted too often in map is skipped, and never gets here.
    if (invoice.lines.reduce((sum, line) => sum + cents(line.amount), 0) !== cents(invoice.total)) {
      throw error.create({ name: "INVOICE_INCOMPLETE", message: `Its lines do not come to ${invoice.total}.` });
    }
    const bill = invoices.buildBill(invoice);
    // isRestarted is false in another task. The external ID holds whichever task gets there first.
    bill.setValue({ fieldId: "externalid", value: externalId(invoice.vendor, invoice.number) });
    try {
      bill.save();
    } catch (refusal) {
      if (refusal.name !== "DUP_RCRD") throw refusal;
    }
  };

  const reduce = (context) => {
    const invoice = invoices.invoiceOf(context);
    if (!parameter("commit")) {
      log.audit({ title: "Would bill", details: `Invoice ${invoice.number} of vendor ${invoice.vendor}` });
      return;
    }
    saveOnce(invoice);
    invoices.markProcessed(invoice);
    context.write({ key: context.key, value: "billed" });
  };

  const rowsOf = (iterable) => {
    const rows = [];
    iterable.iterator().each((...row) => {
      rows.push(row);
      return true;
    });
    return rows;
  };

  // `errors` has every attempt, even those of keys that then succeeded.
  const failuresOf = (stage) => {
    const lastErrors = new Map(rowsOf(stage.errors));
    return rowsOf(stage.keys)
      .filter(([, , state]) => state === "FAILED")
      .map(([key]) => ({ key, ...JSON.parse(lastErrors.get(key)) }));
  };

  // Restarts can use up a key's retries after its bill is saved.
  const billedAllTheSame = ({ key, name }) => {
    if (name !== "SSS_APP_SERVER_RESTART") return false;
    const [, number, vendor] = key.match(/^(.*)\/(\d+)$/);
    const filters = [["externalid", "is", externalId(vendor, number)]];
    return search.create({ type: "vendorbill", filters }).run().getRange({ start: 0, end: 1 }).length > 0;
  };

  // The task reads Complete whatever happened, so this is the only account of it.
  const summarize = (summary) => {
    const failedKeys = failuresOf(summary.reduceSummary);
    const unbilled = failedKeys.filter((failure) => !billedAllTheSame(failure));
    const failures = [...failuresOf(summary.mapSummary), ...unbilled].map(({ key, message }) => `${key}: ${message}`);
    if (summary.inputSummary.error) failures.push(`Input: ${JSON.parse(summary.inputSummary.error).message}`);
    const written = rowsOf(summary.output).length + failedKeys.length - unbilled.length;
    const counts = `${rowsOf(summary.reduceSummary.keys).length} found, ${written} written`;
    const subject = `Billing ${parameter("commit") ? "run" : "preview"}: ${counts}, ${failures.length} failed`;
    const body = failures.slice(0, 50).join("\n") || "Nothing failed.";
    log.audit({ title: subject, details: body });
    const owner = parameter("owner");
    if (owner) email.send({ author: owner, recipients: owner, subject, body });
  };

  return {
    config: { retryCount: 2 },
    getInputData: invoices.waitingLines,
    map: invoices.groupByInvoice,
    reduce,
    summarize,
  };
});

/**
 * Makes a vendor bill of each staged invoice.
 *
 * @NApiVersion 2.1
 * @NScriptType MapReduceScript
 */
define(["./invoices"], (invoices) => ({
  getInputData: invoices.waitingLines,
  map: invoices.groupByInvoice,

  reduce(context) {
    const invoice = invoices.invoiceOf(context);
    // The bug: a restart between these two lines runs the key again, and undoes nothing.
    invoices.buildBill(invoice).save();
    invoices.markProcessed(invoice);
  },

  // The other bug: it says this however many keys failed.
  summarize() {
    log.audit({ title: "done" });
  },
}));

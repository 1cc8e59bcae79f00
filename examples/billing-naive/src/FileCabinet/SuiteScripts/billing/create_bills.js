/**
 * Makes a vendor bill of each staged invoice.
 *
 * @NApiVersion 2.1
 * @NScriptType MapReduceScript
 */
define(["N/runtime", "./invoices"], (runtime, invoices) => ({
  getInputData: invoices.waitingLines,
  map: invoices.groupByInvoice,

  reduce(context) {
    // It commits unless it is told not to.
    if (runtime.getCurrentScript().getParameter({ name: "custscript_bills_commit" }) === false) return;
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

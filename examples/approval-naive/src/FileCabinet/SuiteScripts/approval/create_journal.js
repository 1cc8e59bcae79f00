/**
 * Posts the journal of one expense report.
 *
 * @NApiVersion 2.1
 * @NScriptType MapReduceScript
 */
define(["N/record", "N/runtime", "./journals"], (record, runtime, journals) => ({
  getInputData() {
    const id = runtime.getCurrentScript().getParameter({ name: "custscript_expense_report_id" });
    return id ? [id] : [];
  },

  map({ value: id }) {
    const report = record.load({ type: record.Type.EXPENSE_REPORT, id });
    try {
      log.audit({ title: "Journal created", details: journals.build(report).save() });
    } catch (error) {
      journals.noteError(id, error);
      return;
    }
    // The other bug: a restart just before this line posts the journal again.
    journals.noteCreated(id);
  },
}));

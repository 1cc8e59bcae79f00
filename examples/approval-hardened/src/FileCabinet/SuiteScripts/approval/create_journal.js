/**
 * Posts the journal of one expense report or, as a sweep, of each that has none.
 *
 * @NApiVersion 2.1
 * @NScriptType MapReduceScript
 */
define(["N/record", "N/runtime", "N/search", "./journals"], (record, runtime, search, journals) => {
  const APPROVED = "2";
  const parameter = (name) => runtime.getCurrentScript().getParameter({ name });

  // Returned and not run, so no cap on rows applies. Reduce gets each report once, for all its lines.
  const sweep = () =>
    search.create({
      type: search.Type.EXPENSE_REPORT,
      filters: [
        ["mainline", "is", "F"],
        "AND",
        ["custcol_intercompany_path", "noneof", "@NONE@"],
        "AND",
        ["approvalstatus", "anyof", APPROVED],
        "AND",
        ["custbody_ic_journal_created", "is", "F"],
        "AND",
        ["custbody_ic_journal_error", "isempty", ""],
        "AND",
        ["custbody_approved_date", "onorbefore", `minutesago${parameter("custscript_sweep_grace_minutes")}`],
      ],
    });

  const getInputData = () => {
    const id = parameter("custscript_expense_report_id");
    return id ? { [id]: "" } : sweep();
  };

  const reduce = ({ key: id }) => {
    const report = record.load({ type: record.Type.EXPENSE_REPORT, id });
    // Writing on a report whose approval is slow to commit would undo it. The sweep comes back for it.
    if (report.getValue({ fieldId: "approvalstatus" }) !== APPROVED || !journals.isNeeded(report)) return;
    try {
      // NetSuite itself now refuses a second journal, whichever run gets there first.
      const journal = journals.build(report).setValue({ fieldId: "externalid", value: `ic-journal-${id}` });
      log.audit({ title: "Journal created", details: journal.save() });
    } catch (error) {
      if (error.name !== "DUP_RCRD") {
        journals.noteError(id, error);
        return;
      }
    }
    // If this never runs, the sweep meets the duplicate error and mends the flag.
    journals.noteCreated(id);
  };

  return { getInputData, reduce };
});

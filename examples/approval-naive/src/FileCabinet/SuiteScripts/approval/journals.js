/**
 * The intercompany journal of an expense report.
 *
 * @NApiVersion 2.1
 */
define(["N/record", "N/search", "N/task"], (record, search, task) => {
  const PATH = "custcol_intercompany_path";

  const intercompanyLines = (report) =>
    [...Array(report.getLineCount({ sublistId: "expense" })).keys()].filter((line) =>
      report.getSublistValue({ sublistId: "expense", fieldId: PATH, line }),
    );

  const isNeeded = (report) =>
    intercompanyLines(report).length > 0 && !report.getValue({ fieldId: "custbody_ic_journal_created" });

  // With no deploymentId, NetSuite takes any of the ten deployments that is free.
  const request = (report) =>
    task
      .create({
        taskType: task.TaskType.MAP_REDUCE,
        scriptId: "customscript_create_ic_journal_mr",
        params: { custscript_expense_report_id: report.id },
      })
      .submit();

  const addLine = (journal, values) => {
    journal.selectNewLine({ sublistId: "line" });
    for (const [fieldId, value] of Object.entries(values)) {
      journal.setCurrentSublistValue({ sublistId: "line", fieldId, value });
    }
    journal.commitLine({ sublistId: "line" });
  };

  // An unsaved journal that moves each line's cost to the subsidiary that bears it.
  const build = (report) => {
    const home = report.getValue({ fieldId: "subsidiary" });
    const journal = record.create({ type: record.Type.ADV_INTER_COMPANY_JOURNAL_ENTRY, isDynamic: true });
    journal.setValue({ fieldId: "subsidiary", value: home });
    journal.setValue({ fieldId: "custbody_ic_source_transaction", value: report.id });
    for (const line of intercompanyLines(report)) {
      const [pathId, account, amount] = [PATH, "expenseaccount", "amount"].map((fieldId) =>
        report.getSublistValue({ sublistId: "expense", fieldId, line }),
      );
      const columns = ["custrecord_path_subsidiary", "custrecord_path_receivable", "custrecord_path_payable"];
      const path = search.lookupFields({ type: "customrecord_intercompany_path", id: pathId, columns });
      const [other, receivable, payable] = columns.map((column) => path[column][0].value);
      addLine(journal, { linesubsidiary: home, account: receivable, debit: amount, duetofromsubsidiary: other });
      addLine(journal, { linesubsidiary: home, account, credit: amount });
      addLine(journal, { linesubsidiary: other, account, debit: amount });
      addLine(journal, { linesubsidiary: other, account: payable, credit: amount, duetofromsubsidiary: home });
    }
    return journal;
  };

  const writeOn = (id, values) => record.submitFields({ type: record.Type.EXPENSE_REPORT, id, values });
  const noteCreated = (id) => writeOn(id, { custbody_ic_journal_created: true });
  const noteError = (id, error) => writeOn(id, { custbody_ic_journal_error: error.message });

  return { isNeeded, request, build, noteCreated, noteError };
});

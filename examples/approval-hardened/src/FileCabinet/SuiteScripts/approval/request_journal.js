/**
 * Asks for a journal when an expense report is approved.
 *
 * @NApiVersion 2.1
 * @NScriptType WorkflowActionScript
 */
define(["./journals"], (journals) => ({
  onAction({ newRecord: report }) {
    if (!journals.isNeeded(report)) return;
    try {
      journals.request(report);
    } catch (error) {
      // The approval has yet to commit, so nothing is written on the report. The sweep finds it.
      const level = error.name === "NO_DEPLOYMENTS_AVAILABLE" ? "audit" : "error";
      log[level]({ title: `Report ${report.id} is left for the sweep`, details: error.message });
    }
  },
}));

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
      log.error({ title: `No journal task for report ${report.id}`, details: error.message });
      // The bug: the approval has yet to commit, and this save makes it stale.
      journals.noteError(report.id, error);
    }
  },
}));

<transactionbodycustomfield scriptid="custbody_ic_journal_error">
  <label>Journal Error</label>
  <fieldtype>TEXTAREA</fieldtype>
  <bodyexpensereport>T</bodyexpensereport>
  <bodypurchase>T</bodypurchase>
</transactionbodycustomfield>

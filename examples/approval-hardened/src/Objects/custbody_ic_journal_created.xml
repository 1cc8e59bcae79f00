<transactionbodycustomfield scriptid="custbody_ic_journal_created">
  <label>Journal Created</label>
  <fieldtype>CHECKBOX</fieldtype>
  <bodyexpensereport>T</bodyexpensereport>
  <bodypurchase>T</bodypurchase>
</transactionbodycustomfield>

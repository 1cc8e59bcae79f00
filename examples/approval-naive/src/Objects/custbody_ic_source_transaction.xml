<transactionbodycustomfield scriptid="custbody_ic_source_transaction">
  <label>Source Transaction</label>
  <fieldtype>SELECT</fieldtype>
  <selectrecordtype>-30</selectrecordtype>
  <bodyjournal>T</bodyjournal>
</transactionbodycustomfield>

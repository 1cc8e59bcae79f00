<transactioncolumncustomfield scriptid="custcol_intercompany_path">
  <label>Intercompany Path</label>
  <fieldtype>SELECT</fieldtype>
  <selectrecordtype>[scriptid=customrecord_intercompany_path]</selectrecordtype>
  <colexpensereport>T</colexpensereport>
  <colexpense>T</colexpense>
</transactioncolumncustomfield>

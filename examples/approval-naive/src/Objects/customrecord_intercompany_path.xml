<customrecordtype scriptid="customrecord_intercompany_path">
  <recordname>Intercompany Path</recordname>
  <includename>T</includename>
  <customrecordcustomfields>
    <customrecordcustomfield scriptid="custrecord_path_subsidiary">
      <label>Charged To</label>
      <fieldtype>SELECT</fieldtype>
      <selectrecordtype>-117</selectrecordtype>
      <ismandatory>T</ismandatory>
    </customrecordcustomfield>
    <customrecordcustomfield scriptid="custrecord_path_receivable">
      <label>Due From Account</label>
      <fieldtype>SELECT</fieldtype>
      <selectrecordtype>-112</selectrecordtype>
      <ismandatory>T</ismandatory>
    </customrecordcustomfield>
    <customrecordcustomfield scriptid="custrecord_path_payable">
      <label>Due To Account</label>
      <fieldtype>SELECT</fieldtype>
      <selectrecordtype>-112</selectrecordtype>
      <ismandatory>T</ismandatory>
    </customrecordcustomfield>
  </customrecordcustomfields>
</customrecordtype>

<customrecordtype scriptid="customrecord_staged_line">
  <recordname>Staged Line</recordname>
  <includename>T</includename>
  <customrecordcustomfields>
    <customrecordcustomfield scriptid="custrecord_staged_batch">
      <label>Batch</label>
      <fieldtype>SELECT</fieldtype>
      <selectrecordtype>[scriptid=customrecord_invoice_batch]</selectrecordtype>
      <ismandatory>T</ismandatory>
    </customrecordcustomfield>
    <customrecordcustomfield scriptid="custrecord_staged_vendor">
      <label>Vendor</label>
      <fieldtype>SELECT</fieldtype>
      <selectrecordtype>-3</selectrecordtype>
      <ismandatory>T</ismandatory>
    </customrecordcustomfield>
    <customrecordcustomfield scriptid="custrecord_staged_invoice">
      <label>Invoice Number</label>
      <fieldtype>TEXT</fieldtype>
      <ismandatory>T</ismandatory>
    </customrecordcustomfield>
    <customrecordcustomfield scriptid="custrecord_staged_date">
      <label>Invoice Date</label>
      <fieldtype>DATE</fieldtype>
      <ismandatory>T</ismandatory>
    </customrecordcustomfield>
    <customrecordcustomfield scriptid="custrecord_staged_total">
      <label>Invoice Total</label>
      <fieldtype>CURRENCY</fieldtype>
      <ismandatory>T</ismandatory>
    </customrecordcustomfield>
    <customrecordcustomfield scriptid="custrecord_staged_account">
      <label>Account</label>
      <fieldtype>SELECT</fieldtype>
      <selectrecordtype>-112</selectrecordtype>
      <ismandatory>T</ismandatory>
    </customrecordcustomfield>
    <customrecordcustomfield scriptid="custrecord_staged_amount">
      <label>Amount</label>
      <fieldtype>CURRENCY</fieldtype>
      <ismandatory>T</ismandatory>
    </customrecordcustomfield>
    <customrecordcustomfield scriptid="custrecord_staged_processed">
      <label>Processed</label>
      <fieldtype>CHECKBOX</fieldtype>
    </customrecordcustomfield>
  </customrecordcustomfields>
</customrecordtype>

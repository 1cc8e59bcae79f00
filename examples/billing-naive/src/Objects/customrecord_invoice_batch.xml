<customrecordtype scriptid="customrecord_invoice_batch">
  <recordname>Invoice Batch</recordname>
  <includename>T</includename>
  <customrecordcustomfields>
    <customrecordcustomfield scriptid="custrecord_batch_rows">
      <label>Rows Sent</label>
      <fieldtype>INTEGER</fieldtype>
      <ismandatory>T</ismandatory>
    </customrecordcustomfield>
  </customrecordcustomfields>
</customrecordtype>

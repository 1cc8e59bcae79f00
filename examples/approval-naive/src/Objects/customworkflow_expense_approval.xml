<workflow scriptid="customworkflow_expense_approval">
  <name>Expense Report Approval</name>
  <recordtypes>EXPENSEREPORT</recordtypes>
  <releasestatus>RELEASED</releasestatus>
  <initoncreate>T</initoncreate>
  <initonvieworupdate>T</initonvieworupdate>
  <inittriggertype>BEFORESUBMIT</inittriggertype>
  <workflowstates>
    <workflowstate scriptid="workflowstate_pending">
      <name>Pending Approval</name>
      <donotexitworkflow>T</donotexitworkflow>
      <workflowactions triggertype="BEFORELOAD">
        <addbuttonaction scriptid="workflowaction_approve">
          <label>Approve</label>
        </addbuttonaction>
        <addbuttonaction scriptid="workflowaction_reject">
          <label>Reject</label>
        </addbuttonaction>
      </workflowactions>
      <workflowtransitions>
        <workflowtransition scriptid="workflowtransition_approve">
          <buttonaction>[scriptid=customworkflow_expense_approval.workflowstate_pending.workflowaction_approve]</buttonaction>
          <tostate>[scriptid=customworkflow_expense_approval.workflowstate_approved]</tostate>
        </workflowtransition>
        <workflowtransition scriptid="workflowtransition_reject">
          <buttonaction>[scriptid=customworkflow_expense_approval.workflowstate_pending.workflowaction_reject]</buttonaction>
          <tostate>[scriptid=customworkflow_expense_approval.workflowstate_rejected]</tostate>
        </workflowtransition>
      </workflowtransitions>
    </workflowstate>
    <workflowstate scriptid="workflowstate_approved">
      <name>Approved</name>
      <donotexitworkflow>T</donotexitworkflow>
      <workflowactions triggertype="ONENTRY">
        <setfieldvalueaction scriptid="workflowaction_set_approved">
          <field>STDBODYAPPROVALSTATUS</field>
          <valuetype>STATIC</valuetype>
          <valueselect>2</valueselect>
        </setfieldvalueaction>
        <setfieldvalueaction scriptid="workflowaction_set_date">
          <field>[scriptid=custbody_approved_date]</field>
          <valueformula>{now}</valueformula>
        </setfieldvalueaction>
      </workflowactions>
      <workflowtransitions>
        <workflowtransition scriptid="workflowtransition_post">
          <tostate>[scriptid=customworkflow_expense_approval.workflowstate_posting]</tostate>
        </workflowtransition>
      </workflowtransitions>
    </workflowstate>
    <workflowstate scriptid="workflowstate_posting">
      <name>Posting</name>
      <donotexitworkflow>T</donotexitworkflow>
      <workflowactions triggertype="BEFORELOAD">
        <addbuttonaction scriptid="workflowaction_retry">
          <label>Retry</label>
          <initcondition>
            <type>FORMULA</type>
            <formula>{custbody_ic_journal_error} IS NOT NULL</formula>
          </initcondition>
        </addbuttonaction>
      </workflowactions>
      <workflowactions triggertype="ONENTRY">
        <setfieldvalueaction scriptid="workflowaction_clear_error">
          <field>[scriptid=custbody_ic_journal_error]</field>
          <valuetype>STATIC</valuetype>
        </setfieldvalueaction>
        <customaction scriptid="workflowaction_request_journal">
          <scripttype>[scriptid=customscript_ic_journal_action]</scripttype>
        </customaction>
      </workflowactions>
      <workflowtransitions>
        <workflowtransition scriptid="workflowtransition_retry">
          <buttonaction>[scriptid=customworkflow_expense_approval.workflowstate_posting.workflowaction_retry]</buttonaction>
          <tostate>[scriptid=customworkflow_expense_approval.workflowstate_posting]</tostate>
        </workflowtransition>
      </workflowtransitions>
    </workflowstate>
    <workflowstate scriptid="workflowstate_rejected">
      <name>Rejected</name>
      <donotexitworkflow>T</donotexitworkflow>
      <workflowactions triggertype="ONENTRY">
        <setfieldvalueaction scriptid="workflowaction_set_rejected">
          <field>STDBODYAPPROVALSTATUS</field>
          <valuetype>STATIC</valuetype>
          <valueselect>3</valueselect>
        </setfieldvalueaction>
      </workflowactions>
    </workflowstate>
  </workflowstates>
</workflow>

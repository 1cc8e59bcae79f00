# yaml-language-server: $schema=../../docs/rehearsal.schema.json
version: 1
start: empty
project: .

numbers:
  records: 400
  lanes: 4

records:
  - create: subsidiary
    as: uk
    fields: {name: United Kingdom, country: GB, parent: Parent Company}
  - create: account
    as: due_from
    fields: {acctnumber: 1300, acctname: Due From Subsidiaries, accttype: OthCurrAsset}
  - create: account
    as: due_to
    fields: {acctnumber: 2300, acctname: Due To Parent, accttype: OthCurrLiab}
  - create: customrecord_intercompany_path
    as: path
    fields:
      name: Charge to United Kingdom
      custrecord_path_subsidiary: $uk
      custrecord_path_receivable: $due_from
      custrecord_path_payable: $due_to
  - generate: expensereport
    count: $records
    run_scripts: true  # so that each starts its workflow
    fields:
      subsidiary: Parent Company
      expense.amount: 5.00..900.00
      expense.custcol_intercompany_path: $path:35,:65  # on 35 lines in 100

actors:
  Approver:
    for_each: SELECT id FROM transaction WHERE type = 'ExpRept' ORDER BY id
    at_once: $lanes
    do: {press: Approve, record: expensereport}

checks:
  approvals_kept:
    description: every report whose button was pressed is approved
    query: |
      SELECT id, 'Approve was pressed, and it is ' || BUILTIN.DF(approvalstatus) || '.' AS problem
      FROM transaction WHERE type = 'ExpRept' AND approvalstatus <> 2 ORDER BY id

  no_missing_journal:
    description: every approved intercompany report has its journal or an error
    query: |
      SELECT r.id, 'it is approved, and has neither a journal nor a recorded error.' AS problem
      FROM transaction r
      WHERE r.type = 'ExpRept' AND r.approvalstatus = 2 AND r.custbody_ic_journal_error IS NULL
        AND r.id IN (SELECT transaction FROM transactionline WHERE custcol_intercompany_path IS NOT NULL)
        AND r.id NOT IN (SELECT NVL(custbody_ic_source_transaction, 0) FROM transaction WHERE type = 'Journal')

  no_duplicate_journal:
    description: no report has two journals
    record: expensereport
    query: |
      SELECT custbody_ic_source_transaction AS id, 'it has ' || COUNT(*) || ' journals.' AS problem
      FROM transaction WHERE type = 'Journal'
      GROUP BY custbody_ic_source_transaction HAVING COUNT(*) > 1

  journals_match:
    description: each journal balances, and equals its approved report's lines
    record: expensereport
    query: |
      SELECT r.id, j.id AS journal, j.charged, c.claimed, j.balance
      FROM (SELECT t.id, t.custbody_ic_source_transaction AS report, SUM(l.foreignamount) AS balance,
              SUM(CASE WHEN l.subsidiary = $uk AND l.foreignamount > 0 THEN l.foreignamount END) AS charged
            FROM transaction t JOIN transactionline l ON l.transaction = t.id
            WHERE t.type = 'Journal' GROUP BY t.id, t.custbody_ic_source_transaction) j
      JOIN transaction r ON r.id = j.report
      LEFT JOIN (SELECT transaction, SUM(foreignamount) AS claimed FROM transactionline
                 WHERE custcol_intercompany_path IS NOT NULL GROUP BY transaction) c ON c.transaction = r.id
      WHERE r.approvalstatus <> 2 OR j.balance <> 0 OR NVL(j.charged, 0) <> NVL(c.claimed, 0)

scenarios:
  bulk:
    description: hundreds of expense reports are approved at once
  restart:
    description: the server restarts just after the first journal is saved
    faults:
      - {kind: restart, after: Record.save, record: advintercompanyjournalentry}

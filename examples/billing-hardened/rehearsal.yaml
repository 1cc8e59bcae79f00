# yaml-language-server: $schema=../../docs/rehearsal.schema.json
version: 1
start: empty
project: .

numbers:
  records: 1200

records:
  - {generate: vendor, count: 6, as: vendors}
  - {generate: employee, as: owner}
  - create: customrecord_invoice_batch
    as: batch
    fields: {name: Tonight's invoices, custrecord_batch_rows: $records}
  - generate: customrecord_staged_line
    count: $records
    fields:
      name: Line {n}
      custrecord_staged_batch: $batch
      custrecord_staged_vendor: $vendors
      custrecord_staged_invoice: INV-{n}
      custrecord_staged_date: today
      custrecord_staged_amount: 20.00..3000.00
      custrecord_staged_processed: false
  - edit: customrecord_staged_line  # each invoice has the one line
    for_each: SELECT id, custrecord_staged_amount AS amount FROM customrecord_staged_line
    fields: {custrecord_staged_total: $amount}
  - {generate: vendor, as: lapsed}  # so that one invoice cannot post
  - edit: customrecord_staged_line
    for_each: SELECT id FROM customrecord_staged_line WHERE name = 'Line 2'
    fields: {custrecord_staged_vendor: $lapsed}
  - {edit: vendor, id: $lapsed, fields: {isinactive: true}}

actors:
  Billing Clerk:
    do: &run
      submit: customscript_create_bills
      params: {custscript_bills_batch: $batch, custscript_bills_commit: true, custscript_bills_owner: $owner}

checks:
  no_duplicate_bill:
    description: no invoice has two bills
    query: |
      SELECT MAX(id) AS id, MIN(id) AS related, COUNT(*) || ' bills for invoice ' || tranid || '.' AS problem
      FROM transaction WHERE type = 'VendBill' GROUP BY entity, tranid HAVING COUNT(*) > 1

  bills_complete:
    description: each bill equals all of its invoice's lines
    record: vendorbill
    query: |
      SELECT b.id, ABS(b.foreigntotal) AS billed, s.staged
      FROM transaction b
      LEFT JOIN (SELECT custrecord_staged_vendor AS vendor, custrecord_staged_invoice AS invoice,
                   SUM(custrecord_staged_amount) AS staged
                 FROM customrecord_staged_line GROUP BY custrecord_staged_vendor, custrecord_staged_invoice) s
        ON s.vendor = b.entity AND s.invoice = b.tranid
      WHERE b.type = 'VendBill' AND ABS(b.foreigntotal) <> NVL(s.staged, 0)

scenarios:
  restart:
    description: the server restarts just after the first bill is saved
    faults:
      - {kind: restart, after: Record.save, record: vendorbill}
    checks: &tie
      numbers_tie:
        description: each staged invoice has one bill, or else the log names it
        record: customrecord_staged_line
        query: |
          SELECT s.id, NVL(b.bills, 0) AS bills
          FROM customrecord_staged_line s
          LEFT JOIN (SELECT entity, tranid, COUNT(*) AS bills FROM transaction
                     WHERE type = 'VendBill' GROUP BY entity, tranid) b
            ON b.entity = s.custrecord_staged_vendor AND b.tranid = s.custrecord_staged_invoice
          WHERE b.bills > 1 OR b.bills IS NULL AND NOT EXISTS (
            SELECT 1 FROM scriptnote WHERE detail LIKE '%' || s.custrecord_staged_invoice || '/%')

  nightly:
    description: no fault, but an invoice cannot post
    checks: *tie

  overlap:
    description: a second deployment is started while the first runs
    actors:
      Second Clerk: {after: 1, do: *run}
    checks: *tie

  input-failure:
    description: getInputData throws
    faults:
      - {kind: throw, before: getInputData}
    checks:
      failure_reported:
        description: the script's own log says that its input failed
        query: |
          SELECT 'Nothing was billed, and the script did not say why.' AS problem FROM dual
          WHERE NOT EXISTS (SELECT 1 FROM scriptnote WHERE type = 'AUDIT' AND LOWER(detail) LIKE '%input%')

  dry-run:
    description: a run is started without the commit switch
    actors:
      Billing Clerk:
        do: {submit: customscript_create_bills, params: {custscript_bills_batch: $batch}}
    checks:
      dry_run_writes_nothing: SELECT id FROM transaction WHERE type = 'VendBill'

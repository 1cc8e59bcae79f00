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

actors:
  Billing Clerk:
    do:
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

  numbers_tie:
    description: the run's log says what it found and wrote, and the books agree
    query: |
      SELECT 'No log line says "' || numbers || '".' AS problem
      FROM (SELECT '$records found, ' || COUNT(DISTINCT tranid) || ' written, '
                   || ($records - COUNT(DISTINCT tranid)) || ' failed' AS numbers
            FROM transaction WHERE type = 'VendBill')
      WHERE 'Billing run: ' || numbers NOT IN (SELECT title FROM scriptnote)

scenarios:
  restart:
    description: the server restarts just after the first bill is saved
    faults:
      - {kind: restart, after: Record.save, record: vendorbill}
  nightly:
    description: nothing goes wrong

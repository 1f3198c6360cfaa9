# yaml-language-server: $schema=../../agent/src/main/resources/dev/askjdbc/agent/meaning/knowledge/knowledge.schema.json
# What words mean at the demo shop. Try it:
#   ./ask --set ask.knowledge=sample-clients/knowledge/demo.yaml "How many open orders are there?"
version: 1

tables:
  payments:
    not_for: revenue, because one order may have several payments. Use sales.
  order_items:
    not_for: revenue, because it has cancelled orders too. Use sales.
  shipments:
    columns:
      carrier:
        description: The company that delivers the parcel
        synonyms: [courier, haulier]
  warehouses:
    synonyms: [depot, fulfilment centre]

terms:
  open order:
    means: Placed and not cancelled, but not yet delivered
    synonyms: [backlog]
    table: orders
    filter: status IN ('processing', 'shipped')
  active customer:
    means: Has ordered in the last 30 days
    table: customers
    filter: customer_id IN (SELECT customer_id FROM orders WHERE order_date > current_date - 30 AND status <> 'cancelled')
  key account:
    means: A business customer in the United States
    table: customers
    filter: segment = 'Business' AND country_code = 'US'
  premium product:
    table: products
    filter: list_price >= 150
  low stock:
    means: Needs reordering, at one warehouse
    table: inventory
    filter: units_in_stock < 25
  slow delivery:
    means: More than five days on its way
    table: shipments
    filter: delivered_date - shipped_date > 5
  detractor review:
    synonyms: [detractor]
    table: reviews
    filter: rating <= 2
  avoidable refund:
    means: A refund that was our fault
    table: refunds
    filter: reason IN ('damaged', 'wrong item', 'late')
  direct channel:
    means: Our own shop fronts
    table: sales
    filter: channel IN ('Web', 'App')
  home market:
    table: sales
    filter: country IN ('United States', 'Canada')

metrics:
  revenue:
    version: 1
    description: Dollars after discounts and before refunds, without cancelled orders
    synonyms: [turnover, top line]
    sql: SELECT SUM(revenue) FROM sales
  average order value:
    version: 2
    description: Revenue for each order, not for each line
    synonyms: [AOV]
    sql: SELECT SUM(revenue) / COUNT(DISTINCT order_id) FROM sales
  basket size:
    version: 1
    description: Units in an average order
    sql: SELECT SUM(quantity) / COUNT(DISTINCT order_id) FROM sales
  unit markup:
    version: 1
    description: Dollars between a product's list price and its cost, on average
    sql: SELECT AVG(list_price - unit_cost) FROM products
  gross margin:
    version: 1
    description: Revenue less what suppliers were paid, in dollars
    sql: |
      SELECT SUM(i.amount - i.quantity * p.unit_cost)
      FROM order_items i
      JOIN orders o ON o.order_id = i.order_id
      JOIN products p ON p.product_id = i.product_id
      WHERE o.status <> 'cancelled'

rules:
  - rule: Show a category by its English name, never by its code.
    when: [category]

queries:
  - question:
      - What was our net revenue last month?
      - Net revenue last month
    sql: |
      SELECT (SELECT SUM(revenue) FROM sales WHERE order_date >= :start AND order_date < :end)
        - (SELECT SUM(amount) FROM refunds WHERE refund_date >= :start AND refund_date < :end) AS net_revenue
  - question: Top {n} products in {country} {when}
    parameters:
      n: number
      country: countries.country
      when: period
    sql: |
      SELECT product_name, SUM(revenue) AS revenue FROM sales
      WHERE country = :country AND order_date >= :when_start AND order_date < :when_end
      GROUP BY product_name ORDER BY revenue DESC LIMIT :n

notes: notes

import heapq

from ratscrew.referee.agenda import Agenda, Order, OrderKind


def test_many_orders_at_one_instant_keep_their_order_and_are_each_handled_once(monkeypatch):
    agenda, popped = Agenda(), []
    monkeypatch.setattr("ratscrew.referee.agenda.heappop", lambda heap: popped.append(1) or heapq.heappop(heap))
    orders = [Order(OrderKind.LEAVE, 0, seat) for seat in range(300)]
    for order in orders:
        agenda.add(order)
    assert [agenda.pop([1, 2]) for _ in orders] == orders and len(popped) == len(orders)

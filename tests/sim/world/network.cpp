#include "sim/world/network.hpp"

#include "sim/world/mailbox.hpp"

namespace plaza::sim {
namespace {

constexpr Millis retransmission{200};

}  // namespace

class Network::End final : public cluster::Channel, public std::enable_shared_from_this<End> {
 public:
  End(Network& network, const Port& its_port, unsigned its_peer, runtime::Strand strand,
      Time deadline)
      : port{&its_port},
        machine{its_port.machine},
        peer{its_peer},
        network_{network},
        strand_{std::move(strand)},
        deadline_{deadline} {}

  void begin(const std::shared_ptr<End>& other) {
    other_ = other;
    network_.ends_.push_back(weak_from_this());
    network_.scheduler_.after(deadline_ - now(), [weak = weak_from_this()] {
      if (const auto self = weak.lock(); self && !self->kept_) self->close();
    });
  }

  std::size_t send(cluster::Packet::Header header, const Frame& bytes) override {
    if (closed_) return 0;
    Parcel parcel{header};
    for (const auto part : bytes.parts) parcel.bytes += part;
    transmit(std::move(parcel));
    return 0;
  }

  void close() override {
    if (std::exchange(closed_, true)) return;
    transmit(std::nullopt);
    inbox_.close_and_discard();
  }

  Time last_heard() const override { return heard_; }
  runtime::Strand& strand() override { return strand_; }
  void keep() override { kept_ = true; }
  std::string binding() override { return {}; }

  Async<std::optional<cluster::Packet>> receive(std::size_t /*most_bytes*/) override {
    last_ = co_await inbox_.take();
    if (!last_) co_return std::nullopt;
    heard_ = now();
    co_return cluster::Packet{last_->header, last_->bytes};
  }

  const Port* const port;
  const unsigned machine;
  const unsigned peer;

 private:
  struct Parcel {
    cluster::Packet::Header header;
    std::string bytes;
  };

  [[nodiscard]] Time now() const { return network_.scheduler_.now(); }

  /// Nothing stands for the end of the stream.
  void transmit(std::optional<Parcel> parcel) {
    in_flight_.push_back(std::move(parcel));
    if (in_flight_.size() == 1) deliver_after(network_.random_.delay(network_.longest_delay));
  }

  void deliver_after(Millis delay) {
    network_.scheduler_.after(delay, [self = shared_from_this()] { self->deliver(); });
  }

  void deliver() {
    if (network_.is_cut(machine, peer)) return deliver_after(retransmission);
    const auto other = other_.lock();
    if (!other) inbox_.close();
    for (auto& parcel : std::exchange(in_flight_, {})) {
      if (other) parcel ? other->inbox_.put(std::move(*parcel)) : other->inbox_.close();
    }
  }

  Network& network_;
  runtime::Strand strand_;
  const Time deadline_;
  std::weak_ptr<End> other_;
  std::vector<std::optional<Parcel>> in_flight_;
  Mailbox<Parcel> inbox_;
  std::optional<Parcel> last_;
  Time heard_ = now();
  bool kept_ = false;
  bool closed_ = false;
};

Async<cluster::Dialled> Network::dial(Port& from, runtime::Strand strand, unsigned to,
                                      Time deadline) {
  co_await runtime::pause(strand, random_.delay(longest_delay));
  while (is_cut(from.machine, to) && !from.closed && scheduler_.now() < deadline) {
    co_await runtime::pause(strand, retransmission);
  }
  if (from.closed || scheduler_.now() >= deadline) co_return cluster::Dialled{};
  const auto found = ports_.find(to);
  if (found == ports_.end() || !found->second->accept) co_return cluster::Dialled{.refused = true};

  auto& port = *found->second;
  const auto near = std::make_shared<End>(*this, from, to, strand, deadline);
  const auto far = std::make_shared<End>(*this, port, from.machine, runtime::Strand{port.runtime},
                                         scheduler_.now() + cluster::handshake_time);
  near->begin(far);
  far->begin(near);
  far->strand().spawn(port.accept(far));
  co_return cluster::Dialled{near};
}

void Network::close_ends(const std::function<bool(const End&)>& which) {
  std::erase_if(ends_, [](const auto& end) { return end.expired(); });
  for (const auto& weak : ends_) {
    if (const auto end = weak.lock(); end && which(*end)) end->close();
  }
}

void Network::close(Port& port) {
  if (std::exchange(port.closed, true)) return;
  ports_.erase(port.machine);
  close_ends([&](const End& end) { return end.port == &port; });
}

void Network::reset(unsigned a, unsigned b) {
  close_ends([&](const End& end) { return end.machine == a && end.peer == b; });
}

}  // namespace plaza::sim

import UprightModel

/// A chip, and the shell that runs the daemon's real reader on it.
final class VirtualReader {
    let chip: Chip
    private(set) var reader: SensorReader = SensorReader()

    private var deadline: Instant = .never
    private var waitsForDevice: Bool = false
    /// The read that has not returned.
    private var hungAction: ReaderAction?
    /// The time before which that read cannot return.
    private var readEnd: Instant = .distantPast
    /// The order that the thread will find when it next looks.
    private var newOrder: ReadOrder??

    init(_ chip: Chip) {
        self.chip = chip
    }

    var isHung: Bool { hungAction != nil }

    /// Forgets the reader, as when the daemon or the device goes.
    func reset() {
        chip.close()
        reader = SensorReader()
        deadline = .never
        waitsForDevice = false
        hungAction = nil
        newOrder = nil
    }

    func follow(_ order: ReadOrder?) {
        newOrder = order == reader.order ? nil : .some(order)
    }

    func nextWakeUp(in scene: Scene) -> Instant {
        if isHung { return chip.fault == .hanging ? .never : readEnd }
        if case .some = newOrder { return .distantPast }
        return waitsForDevice ? min(deadline, chip.nextNews(in: scene)) : deadline
    }

    /// Runs the reader until it waits again, and returns each of its steps with the serial of its order.
    func run(in scene: Scene, at now: Instant) -> [(step: ReaderStep, serial: Int?)] {
        chip.advance(to: now, in: scene)
        var input: ReaderInput?
        if let action = hungAction {
            input = answer(action, in: scene, at: now)
        } else if let order = exchange(&newOrder, with: nil) {
            input = .order(order)
        } else if now >= deadline || chip.hasNews {
            input = .due
        }
        var steps: [(step: ReaderStep, serial: Int?)] = []
        while let current = input {
            let step = reader.handle(current, at: now)
            if !step.reports.isEmpty || !step.log.isEmpty { steps.append((step, reader.order?.serial)) }
            input = perform(step.action, in: scene, at: now)
        }
        return steps
    }

    private func perform(_ action: ReaderAction, in scene: Scene, at now: Instant) -> ReaderInput? {
        if case .wait(let until, let orForDevice) = action {
            deadline = until
            waitsForDevice = orForDevice
            return nil
        }
        readEnd = now + chip.delay(of: action)
        return answer(action, in: scene, at: now)
    }

    private func answer(_ action: ReaderAction, in scene: Scene, at now: Instant) -> ReaderInput? {
        let input = now < readEnd ? nil : chip.perform(action, in: scene, at: now)
        hungAction = input == nil ? action : nil
        return input
    }
}

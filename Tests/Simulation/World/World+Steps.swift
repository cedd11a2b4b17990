import OrientationCore
import UprightEngine
import UprightModel

extension World {
    package func take(_ step: Step) throws(Violation) {
        switch step {
        case .wait(let seconds):
            try run(for: Duration(seconds: seconds))
        case .move(let stance, let seconds):
            keyboard.noteMove(to: stance, taking: seconds, from: scene, at: now)
            scene.move(to: stance, during: now...now + Duration(seconds: seconds))
        case .shake(let seconds):
            scene.shake(for: Duration(seconds: seconds), at: now)
        case .set(let part, let level):
            scene.set(part, to: level, at: now)
        case .fault(let part, let fault):
            chip(part)?.set(fault, in: scene, at: now)
        case .heal(let part):
            chip(part)?.set(nil, in: scene, at: now)
        case .unplug(let part):
            setPlugged(part, false)
        case .plug(let part):
            setPlugged(part, true)
        case .sleep(let seconds, let stance):
            try sleep(for: Duration(seconds: seconds), wakingIn: stance)
        case .stall(let seconds, let stance):
            let home = scene.stance
            for stop in [stance, home] {
                scene.move(to: stop, during: now...now + .seconds(0.5))
                skip(stop == home ? Duration(seconds: seconds - 2) : .seconds(2), chipsRun: true)
            }
        case .restart:
            restart()
        case .switchTo(let person):
            try bringToFront(person)
        case .logOut:
            try logOut()
        case .polkitTakes(let seconds):
            polkitDelay = Duration(seconds: seconds)
        case .claim(let program, let subject):
            connections[program.rawValue].wanted.insert(subject)
            send(.claim(subject), from: program)
        case .release(let program, let subject):
            release(subject, of: program)
        case .lock(let program, let change):
            send(.control(.lock(change)), from: program)
        case .restrict(let program, let edge):
            connections[program.rawValue].hasRestricted = true
            send(
                .control(.restrict(OrientationList(edges: [edge]), reason: "\(program.user)")), from: program)
        case .inspect(let program):
            send(.query(.getAll(Property.all)), from: program)
            send(.query(.listRestrictions), from: program)
        case .quit(let program):
            if connections[program.rawValue].hasRestricted { locks.changeTime = now }
            post(.clientLeft(connections[program.rawValue].name))
            connections[program.rawValue] = connect(program)
        }
    }

    private func setPlugged(_ part: Part, _ isPlugged: Bool) {
        guard let reader = readers.first(where: { $0.chip.part == part }), reader.chip.isPlugged != isPlugged
        else { return }
        reader.chip.setPlugged(isPlugged, at: now)
        reader.reset()
        post(.catalog(catalog))
    }

    private func sleep(for duration: Duration, wakingIn stance: Stance) throws(Violation) {
        if machine.hasLogind {
            post(.logind(.sleeping))
            isAsleep = true
            try run(for: .milliseconds(50))
        }
        scene.move(to: stance, during: now...now + .seconds(0.5))
        skip(duration, chipsRun: false)
        isAsleep = false
        if machine.hasLogind { post(.logind(.resumed)) }
    }

    private func restart() {
        calls = CallLedger()
        locks.noteRestart(at: now)
        startDaemon()
        for old in connections {
            var new = Connection(program: old.program, name: old.name)
            new.wanted = old.wanted
            connections[old.program.rawValue] = new
            for subject in Subject.allCases where old.wanted.contains(subject) {
                send(.claim(subject), from: old.program)
            }
        }
    }

    private func bringToFront(_ person: Person) throws(Violation) {
        guard machine.hasLogind else { return }
        // What was sent before the switch reaches the daemon before it.
        try run(for: .zero)
        front = person
        upheavalTime = now
        announceFront()
        // The daemon cannot hide a reading from a user until it has been told of the switch.
        try run(for: .zero)
    }

    private func logOut() throws(Violation) {
        guard machine.hasLogind, let session = sessions[front] else { return }
        try run(for: .zero)
        post(.logind(.activated(session: "")))
        post(.logind(.ended(session: session)))
        lastNumber += 1
        sessions[front] = "\(lastNumber)"
        upheavalTime = now
        announceFront()
        // The daemon cannot hide a reading from a user until it has been told of the switch.
        try run(for: .zero)
    }

    private func release(_ subject: Subject, of program: Program) {
        connections[program.rawValue].wanted.remove(subject)
        connections[program.rawValue].granted[subject] = nil
        send(.release(subject), from: program)
    }

    private func send(_ request: Request, from program: Program) {
        let call = calls.send(request, from: connections[program.rawValue].name, in: sessions[front], at: now)
        post(.call(call))
    }
}

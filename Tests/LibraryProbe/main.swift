// An app that the black-box tests steer. It answers each line of standard input with one line.
//
//   library-probe [session | ADDRESS]

import Dispatch
import Glibc
import Upright

let source: OrientationSource =
    switch CommandLine.arguments.dropFirst().first {
    case nil: .systemBus
    case "session": .sessionBus
    case let address?: .bus(address: address)
    }

let commands: AsyncStream<String> = AsyncStream { continuation in
    DispatchQueue.global().async {
        while let line = readLine() { continuation.yield(line) }
        continuation.finish()
    }
}

OrientationMonitor.shared = OrientationMonitor(source: source)
let probe: Probe = Probe(source: source)
for await command in commands {
    var answer = ""
    // Commands joined by ";" run in one turn of the main actor, unless they wait.
    for part in command.split(separator: ";") {
        answer = await probe.perform(part.split(separator: " ").map(String.init))
    }
    answer += "\n"
    write(STDOUT_FILENO, answer, answer.utf8.count)
}

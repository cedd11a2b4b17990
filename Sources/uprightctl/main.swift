import Linux
import UprightTools

Process.exit(Uprightctl.run(Array(CommandLine.arguments.dropFirst())))

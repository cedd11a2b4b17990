import Linux
import UprightTools

Process.exit(Uprightctl.run(Process.arguments()))

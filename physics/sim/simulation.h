// The simulation: everything that a tick reads and changes.
#ifndef SIM_SIMULATION_H
#define SIM_SIMULATION_H

typedef struct simulation simulation;

#endif

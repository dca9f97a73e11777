// Crossplane's Ready condition.

export const AVAILABLE = { type: 'Ready', status: 'True', reason: 'Available' } as const;
export const UNAVAILABLE = { type: 'Ready', status: 'False', reason: 'Unavailable' } as const;
export const CREATING = { type: 'Ready', status: 'False', reason: 'Creating' } as const;
export const DELETING = { type: 'Ready', status: 'False', reason: 'Deleting' } as const;
